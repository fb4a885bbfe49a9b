"""The workings that moves and views share. Nothing here decides who may ask for it."""
