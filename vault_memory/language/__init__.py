"""What we know about words, apart from any vault."""
