"""Reading a character's stat block, as people paste them."""
