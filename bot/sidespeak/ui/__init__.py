"""What every feature draws with: panels, buttons, Markdown and Discord's limits."""
