"""Assessor turns search systems' runs into trustworthy qrels."""

__version__ = "1.0.0"
