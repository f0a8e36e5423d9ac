"""Take in a roster and a platform's download, and put each file with the right student."""
