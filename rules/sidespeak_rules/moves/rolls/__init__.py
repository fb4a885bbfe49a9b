"""Plain rolls, and what can be done to any roll or offer: answering it, adjusting it and taking it back."""
