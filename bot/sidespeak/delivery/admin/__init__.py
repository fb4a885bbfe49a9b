"""The work of the commands that export, restore, move or delete a whole campaign."""
