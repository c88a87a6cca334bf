"""The bots. A bot is given a view and nothing else, and no code here names a game."""
