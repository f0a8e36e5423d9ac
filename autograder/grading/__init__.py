"""From a folder that a student handed in to a record of what it earns.

In order: `plan`, `find_notebook`, `match_cells`, `grade_exercise`, `grade_submission`.
A `pool` or a `cluster` does it for many at once.
"""
