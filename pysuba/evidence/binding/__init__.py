"""Opens each input, and settles which of its columns play which role."""
