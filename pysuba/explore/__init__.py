"""Exploring with SQL: the published tables, the catalogue of queries, the shell, and databases that keep a run."""
