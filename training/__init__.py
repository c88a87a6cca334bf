"""The scripts that make the weights and the puzzles. They are not installed: use a clone."""
