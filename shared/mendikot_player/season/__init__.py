"""Seasons, and looking back at past nights."""
