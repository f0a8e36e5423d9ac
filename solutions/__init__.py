"""The single source of the course: lessons, reference answers, checks and known mistakes."""
