"""Exact chances, computed with the same steps that resolve an attack."""
