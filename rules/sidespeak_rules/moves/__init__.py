"""One module for each heading of the rules: its actions, what is at stake, and the facts and refusals it speaks in."""
