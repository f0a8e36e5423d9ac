"""What people read: the feedback, the class report, and the summary of a grading run."""
