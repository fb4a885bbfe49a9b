"""The real bot in a simulated Discord, on a database of its own."""
