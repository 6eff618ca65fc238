"""The environment variables that a process must set before it imports numpy to run a bot."""

# On a busy laptop numpy's own threads make the bots' small matrices twenty times slower.
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
