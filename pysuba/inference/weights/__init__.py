"""Weights that are saved, and their use on new evidence."""
