"""Running the campaign: its GM, game sessions, pace, notes and undo."""
