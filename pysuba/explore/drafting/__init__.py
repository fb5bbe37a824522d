"""`pysuba init`: looks at inputs, and drafts a model file for them."""

from pysuba.explore.drafting.draft import init

__all__ = ["init"]
