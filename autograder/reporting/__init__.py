"""One page on how a class did, and on what to teach again."""
