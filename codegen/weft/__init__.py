"""Weft's generator: YAML schemas in, C out."""

__version__ = "0.1.0"
