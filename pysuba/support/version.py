"""The package's version, which kept runs and reports record."""

VERSION = "0.1.0"
