"""Reading and writing the notation for what a stunt or an item does."""
