"""The database layer, which is the only code that uses SQL.

It knows nothing of Discord beyond the ids that it is given.
"""
