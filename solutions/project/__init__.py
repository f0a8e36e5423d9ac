"""The project: the three labs on real data."""
