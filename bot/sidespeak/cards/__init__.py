"""Views as Discord components. No I/O, and no saved state: only what a view has allowed."""
