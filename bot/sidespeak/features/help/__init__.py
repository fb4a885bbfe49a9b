"""The /help command. Each feature has its own pages."""
