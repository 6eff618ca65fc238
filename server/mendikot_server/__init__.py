"""The server. Its command and its protocol are public; its modules are internal."""
