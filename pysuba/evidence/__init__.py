"""From a model's inputs to tables of evidence, labels and features."""
