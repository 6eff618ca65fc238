import os

# On a busy machine numpy's own threads make the bots' small matrices twenty times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
