"""Giving, buying and inventing items."""
