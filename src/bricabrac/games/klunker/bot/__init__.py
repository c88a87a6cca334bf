"""How the bots play Klunker."""
