"""What the coach says of Fundstücke."""
