"""Entering rounds that were played with real cards, and keeping score at one table."""
