"""Seeded synthetic data whose truth is known: one module for each kind."""
