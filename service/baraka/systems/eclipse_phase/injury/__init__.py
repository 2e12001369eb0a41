"""What damage does to a body, and what healing undoes."""
