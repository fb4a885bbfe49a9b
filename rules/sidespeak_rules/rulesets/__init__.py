"""What differs from one table's game to another's. No skill, track or item is named anywhere else in the rules."""
