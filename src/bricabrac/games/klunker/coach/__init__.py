"""What the coach says of Klunker."""
