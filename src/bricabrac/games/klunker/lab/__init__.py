"""Klunker for reports and for learning."""
