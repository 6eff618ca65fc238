"""Keeping score for one table that plays with real cards."""
