"""Records joined into entries, and the keys that lead to them."""
