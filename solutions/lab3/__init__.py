"""Lab 3: features and detection."""
