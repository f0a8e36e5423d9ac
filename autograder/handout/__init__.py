"""The package that students get: notebooks, mvalib and data, and nothing of the instructor's."""
