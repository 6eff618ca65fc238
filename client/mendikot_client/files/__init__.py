"""The files that the client reads and writes: the profile, and records of matches."""
