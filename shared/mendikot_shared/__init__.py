"""Mendikot itself: rules, bots and study, with no I/O, clock or global randomness."""
