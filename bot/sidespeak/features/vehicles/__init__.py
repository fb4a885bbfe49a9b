"""Ships and other vehicles."""
