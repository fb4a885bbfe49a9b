"""Who may know what, in private threads and after an undo."""
