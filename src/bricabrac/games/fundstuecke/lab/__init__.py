"""Fundstücke for reports and for learning."""
