"""What makes the bots' weights. It is not installed: run `python -m training.NAME` in a clone."""
