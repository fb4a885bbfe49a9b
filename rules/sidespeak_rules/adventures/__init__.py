"""Importing an adventure's NPCs, scenes, notes and stunts, and importing it again after a change."""
