"""Rolls and offers, which are the cards that wait for an answer."""
