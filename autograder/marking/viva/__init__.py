"""Sheets for a short oral check, with questions made from each student's own code."""
