"""What is saved. Every class here is part of the stored format."""
