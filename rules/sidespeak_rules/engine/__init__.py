"""What all moves share. Nothing here knows of any one move: it reaches them through `Topic`."""
