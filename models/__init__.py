"""Renders training data and trains the three networks. Users never need this package."""
