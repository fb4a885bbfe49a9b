"""One folder for each feature, with its commands, views, words and help."""
