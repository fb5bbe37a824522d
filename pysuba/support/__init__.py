"""Plumbing that knows nothing of proteins: safe files, arrays, progress bars and reading ahead."""
