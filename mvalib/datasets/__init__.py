"""Real data, one call for each set. docs/data.md credits their makers."""
