"""Minions and companions."""
