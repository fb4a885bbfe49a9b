"""Reading and writing a character, as a file or as the fields of a form."""
