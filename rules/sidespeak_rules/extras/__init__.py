"""Rules that a game may or may not use: magic, alarms, vehicles, chases and hazards."""
