"""Reading what people type and save: names, lists, ratings, dice notation and character sheets."""
