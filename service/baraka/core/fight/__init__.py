"""The fight engine. It plays moves, turns, edits, choices and rounds for every game."""
