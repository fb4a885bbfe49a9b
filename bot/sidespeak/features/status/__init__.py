"""What waits on a person, and what they missed."""
