"""The game as one reader is allowed to know it, with their legal next steps. A view that is posted in public is built for everyone."""
