"""Measurements. docs/figures.md holds the results, and says how to run each."""
