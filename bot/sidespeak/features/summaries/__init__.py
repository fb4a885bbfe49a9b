"""Summaries of scenes and game sessions, and descriptions of rolls."""
