"""A student's own notebooks: find them, keep them up to date, and run them on a hosted runtime."""
