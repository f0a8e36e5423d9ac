"""Lab 5: deep learning and detection."""
