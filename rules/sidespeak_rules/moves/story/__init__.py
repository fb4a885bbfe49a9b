"""The story in the table's own words: speech, summaries and descriptions of rolls."""
