"""Benchmarks. Run them with `python -m tests.benchmarks`; pytest collects nothing here."""
