"""The GM's named NPCs."""
