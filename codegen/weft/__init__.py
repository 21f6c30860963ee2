"""Weft's generator: YAML schemas in, C out."""

__version__ = "1.1.0"
