"""How the bots play Fundstücke."""
