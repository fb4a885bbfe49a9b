"""Works out which character, card or other thing a command means."""
