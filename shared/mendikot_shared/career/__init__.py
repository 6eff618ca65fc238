"""The daily deals, par, and the sums of a career. Only `par` and `puzzles` import numpy."""
