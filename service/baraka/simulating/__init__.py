"""Runs simulations with no server and no work limit, and compares their variants."""
