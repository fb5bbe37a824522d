"""Refuses staged evidence that cannot give a sound result."""
