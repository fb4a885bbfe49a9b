"""A campaign's documents: an action's working copies, a store in memory, and the checks that they must pass."""
