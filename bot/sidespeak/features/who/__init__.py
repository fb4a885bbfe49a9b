"""Who's who: the people that a reader has met."""
