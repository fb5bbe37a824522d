"""Plumbing that knows nothing of proteins: safe files, progress bars and reading ahead."""
