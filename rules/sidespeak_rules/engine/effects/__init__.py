"""The clauses of stunts and gear: which apply, and what they cost."""
