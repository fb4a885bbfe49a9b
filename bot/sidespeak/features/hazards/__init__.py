"""Hazards and falls."""
