"""Reading and writing the text that people type and the files that they send."""
