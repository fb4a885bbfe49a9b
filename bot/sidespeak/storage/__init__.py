"""The only SQL. It knows nothing of Discord beyond the ids that it is given."""
