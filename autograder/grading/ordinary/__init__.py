"""The steps that differ for an ordinary nbgrader assignment.

In order: `find_notebooks`, `restore_cells`, `run_cells`, `score_cells`, `grade_notebooks`.
"""
