"""Candidates: finding them, and the user's yes or no."""
