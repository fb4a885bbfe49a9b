"""Spells, and a tinkerer's alarms."""
