"""Editions and records, read as people save them."""
