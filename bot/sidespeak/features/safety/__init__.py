"""Safety tools: an anonymous pause, and lines and veils."""
