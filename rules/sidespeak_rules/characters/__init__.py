"""Making, changing and looking after characters."""
