"""A player's private screen, which is /act and the board's Act."""
