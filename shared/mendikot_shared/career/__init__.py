"""The daily deals, par and puzzles, and the sums of a career. Only `par` imports numpy."""
