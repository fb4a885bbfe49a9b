"""The moves that every Fate game has: one module for each topic, with its actions, resolvers, facts and refusals."""
