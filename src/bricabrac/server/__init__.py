"""The tables on one port. The database is the truth, and memory is only a cache."""
