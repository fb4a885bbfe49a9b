"""What one person may see and may do next. A view that is posted in public is built for everyone."""
