"""What makes the weights and the puzzles. It is not installed: run it in a clone."""
