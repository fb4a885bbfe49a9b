"""The campaign book: the story so far, as one web page to read or print."""
