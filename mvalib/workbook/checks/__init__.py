"""The check machinery, shared by the public checks and the hidden ones."""
