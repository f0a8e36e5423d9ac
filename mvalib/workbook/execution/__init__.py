"""Try a notebook's answers in other processes, where they may hang or crash."""
