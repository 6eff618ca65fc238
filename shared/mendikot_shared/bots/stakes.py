"""What each result of a round is worth to a team."""

# By scoring, the worth of a draw, a win, a mendikot and a whitewash. People count the rounds that they win
# as well as the score, so a plain win is worth somewhat more than the score sheet says.
WORTH = {"points": (0, 1, 1.5, 2), "kots": (0, 0.5, 2, 2)}
