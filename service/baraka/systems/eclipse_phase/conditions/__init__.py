"""The conditions that last on a combatant. `table.py` has one entry for each."""
