"""What every game shares. No code here names a game."""
