"""Reading short typed values: dice, names, lists, ranks, times and effects."""
