"""Why an entity has its probability, and how far that can be trusted."""
