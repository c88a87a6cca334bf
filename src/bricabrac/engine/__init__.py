"""What every game shares. Nothing here names a game."""
