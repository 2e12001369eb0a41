"""What a character sheet holds, and the checks on one that is sent."""
