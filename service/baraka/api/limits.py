"""The limits on a request as a whole. Those of a field stand beside the field."""

BODY_BYTES = 256 * 1024
BULK_BODY_BYTES = 4 * 1024 * 1024
BULK_ITEMS = 1_000
NESTING = 32
# Without this limit, 4 MiB of brackets would take over 150 MB once parsed.
CONTAINERS = 500_000
ERRORS = 20
PROBLEM_BYTES = 9_000
# This is the largest integer that JavaScript and Lua hold exactly.
SAFE_INTEGER = 2**53 - 1
