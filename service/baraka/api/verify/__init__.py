"""Replays records, compares their responses, and follows the steps of a fight."""
