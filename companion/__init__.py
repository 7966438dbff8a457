"""Keeps the score of a real Scrabble game from a camera."""
