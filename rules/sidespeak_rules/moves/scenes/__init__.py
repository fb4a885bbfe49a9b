"""Scenes: starting and ending them, who is in them, and what the GM puts there or prepares."""
