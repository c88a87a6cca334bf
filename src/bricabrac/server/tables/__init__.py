"""A table as the sum of its entries, and the changes that people and bots make to it."""
