"""Rolling dice, and showing a roll's sums and odds."""
