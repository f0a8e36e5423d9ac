"""What people read: the feedback page, and the notebook that the formgrader shows."""
