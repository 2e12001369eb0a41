"""The routes: those of each game, the lone roll, batch and verify."""
