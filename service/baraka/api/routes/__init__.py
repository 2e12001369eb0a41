"""The routes of each game, and those for a plain roll and a batch."""
