"""The tasks that the bot runs by itself."""
