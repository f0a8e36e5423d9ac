"""Small edits to a student's function, of the kinds that undo common slips."""
