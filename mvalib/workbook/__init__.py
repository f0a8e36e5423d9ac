"""The students' side of the machinery: checks, pictures and commands. It knows no course."""
