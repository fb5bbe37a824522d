"""The naive, calibrated and agreement methods, and the steps that keep their probabilities honest."""
