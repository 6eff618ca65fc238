"""The career, its puzzles and the daily deal, as every front end shows them."""
