"""The figures of the notebooks, kept out of the lessons: one module for each subject."""
