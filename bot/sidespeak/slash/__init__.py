"""What every slash command is declared with: its options, their limits and their autocomplete."""
