"""Careers and daily deals: where they are kept, and working out par in the background."""
