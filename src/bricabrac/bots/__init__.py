"""Bots. They are given a view and nothing else, and nothing here names a game."""
