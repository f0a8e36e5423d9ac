"""The things that the rest works on: a course source, a course folder, submissions and results."""
