"""Lab 1: regression and regularization."""
