"""The cards that wait for an answer, and the buttons and commands that answer them."""
