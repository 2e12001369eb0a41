"""Plays an encounter many times, and says who wins how often."""
