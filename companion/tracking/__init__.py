"""Readings over time become proposals: these tiles were played, that play was lifted."""
