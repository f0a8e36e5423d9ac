"""Measurements of mvalib beside its peers. Start with run.py."""
