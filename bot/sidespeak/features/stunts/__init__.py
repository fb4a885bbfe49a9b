"""Using stunts, and the library of them."""
