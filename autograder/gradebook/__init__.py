"""Read and write nbgrader's gradebook, through its own models."""
