"""Rules that a game may or may not use: magic, alarms, vehicles, repairs, chases, hazards and falls."""
