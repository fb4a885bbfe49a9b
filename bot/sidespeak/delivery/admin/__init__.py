"""The work of the commands that export, restore, move or delete a whole campaign, or make its book."""
