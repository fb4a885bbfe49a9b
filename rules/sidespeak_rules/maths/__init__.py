"""The game's arithmetic, which knows nothing of campaigns or characters."""
