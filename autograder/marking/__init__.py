"""The marking page: one question across the class, for several markers at once."""
