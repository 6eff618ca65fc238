"""Learning away from the match: the lesson, the review of a round, and trying a position again."""
