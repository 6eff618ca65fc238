"""Learning: hints, the coach, the lesson, the review of a round, and trying a position again."""
