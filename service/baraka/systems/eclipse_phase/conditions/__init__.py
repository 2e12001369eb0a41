"""What lasts on a combatant. `table.py` has one entry for each condition."""
