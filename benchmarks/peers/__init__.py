"""Scripts that do pysuba's work without it. Each runs as a process of its own, and imports only what it needs."""
