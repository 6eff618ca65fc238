"""A club evening: its room, its ranking, and what its organiser can do."""
