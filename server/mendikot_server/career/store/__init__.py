"""career.sqlite: a line for each round of each person, with par, puzzles and the daily deals."""
