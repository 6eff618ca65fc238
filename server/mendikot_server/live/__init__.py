"""The tables that are running: their timers and bots, and keeping the computer awake."""
