"""A course folder: where things are, its settings, and how it is made and kept up to date."""
