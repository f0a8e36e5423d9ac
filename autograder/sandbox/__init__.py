"""Isolation on Linux: Landlock for files, seccomp for the rest, and a server that forks."""
