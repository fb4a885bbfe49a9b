"""The GM's calls for a roll from several characters."""
