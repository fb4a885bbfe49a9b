"""The game's arithmetic. It knows nothing of campaigns or characters."""
