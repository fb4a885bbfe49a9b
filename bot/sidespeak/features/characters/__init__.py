"""Making, approving, showing and changing player characters."""
