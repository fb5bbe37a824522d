"""What is learned from: samples of labels, their folds, and their statistics."""
