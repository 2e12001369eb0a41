"""What a game declares, and the rules that several games share."""
