"""The game as one reader may know it, with their next steps. What is posted in public is built for everyone."""
