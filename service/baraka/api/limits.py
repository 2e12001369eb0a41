"""The limits on a request as a whole. Those of a field stand beside the field."""

BODY_BYTES = 256 * 1024
BULK_BODY_BYTES = 4 * 1024 * 1024
BULK_ITEMS = 1_000
NESTING = 32
# Parsed, 4 MiB of nothing but brackets would take over 150 MB.
CONTAINERS = 500_000
ERRORS = 20
PROBLEM_BYTES = 9_000
# The last whole number that JavaScript and Lua hold exactly.
SAFE_INTEGER = 2**53 - 1
