"""Lab 2: SVMs and kernels."""
