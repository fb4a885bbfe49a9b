"""Writing a whole campaign to a file, and reading one back."""
