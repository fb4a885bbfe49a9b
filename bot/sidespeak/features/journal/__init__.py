"""The log, the recap and undo."""
