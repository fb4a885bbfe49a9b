"""The commands that introduce a campaign to its players."""
