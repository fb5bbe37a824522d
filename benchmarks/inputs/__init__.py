"""Seeded synthetic inputs. Each generator fills a folder, and most leave a model.toml in it."""
