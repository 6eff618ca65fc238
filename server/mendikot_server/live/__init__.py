"""The tables that are running: their timers and bots, practice tables, and keeping the host awake."""
