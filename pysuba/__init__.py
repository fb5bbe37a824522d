"""SQL-first Bayesian consensus for protein locations and interactions."""
