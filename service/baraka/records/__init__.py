"""Reads, checks, writes and updates logs of records, with no server."""
