"""Changing a campaign's rules."""
