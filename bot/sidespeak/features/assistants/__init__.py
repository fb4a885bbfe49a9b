"""The GM and their assistants: who they are, and changing them."""
