"""Creating, approving, advancing and managing characters, and their gear."""
