"""Measures the real server on loopback: `uv run python -m tests.benchmarks`."""
