"""Conflicts, turns and movement, and playing a turn by tapping."""
