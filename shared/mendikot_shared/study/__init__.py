"""Hints, the review of a round, and the first lesson."""
