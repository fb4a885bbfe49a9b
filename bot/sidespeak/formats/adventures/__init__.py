"""Reading and writing an adventure file."""
