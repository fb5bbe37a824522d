"""The same pipeline on Spark. Only this package imports pyspark, and only when it is asked for."""

from importlib.util import find_spec

from pysuba.errors import PysubaError

if not find_spec("pyspark"):
    raise PysubaError('Spark is not installed. In a clone of pysuba, run: pip install ".[spark]"')

from pysuba.engine.spark.engine import Spark

__all__ = ["Spark"]
