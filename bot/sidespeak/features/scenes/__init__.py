"""Preparing, starting and ending scenes."""
