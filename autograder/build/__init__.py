"""Derive the notebooks and the frozen public checks from `solutions/`."""
