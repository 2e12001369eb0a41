"""What the engine needs from this game: its order of turns and its events."""
