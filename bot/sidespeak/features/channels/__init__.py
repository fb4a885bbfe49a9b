"""Playing one campaign in several channels."""
