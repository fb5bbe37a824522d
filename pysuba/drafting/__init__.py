"""`pysuba init`: looks at inputs, and drafts a model file for them."""

from pysuba.drafting.draft import init

__all__ = ["init"]
