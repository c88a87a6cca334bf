"""Hints and reviews. A decision is judged from the seat's view, never by how the cards fell."""
