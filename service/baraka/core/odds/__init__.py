"""Exact distributions, and the chances that the odds routes report."""
