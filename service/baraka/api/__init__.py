"""The public contract, with no HTTP in it: JSON in, a status and JSON out."""
