"""Reading and writing a ruleset file."""
