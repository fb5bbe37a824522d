"""From features to weights, and from weights to posteriors. Nothing here knows a kind by name."""
