"""Bytes to models: the body, the fields and their spellings, the schemas."""
