"""Lab 4: structured models."""
