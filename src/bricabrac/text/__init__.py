"""Phrases, and the catalogues that the page, the terminal and errors share."""
