"""Scripts that do pysuba's work without it. Each runs as a process of its own, and imports only what it needs."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as pysuba's command does, since the matrices are small
