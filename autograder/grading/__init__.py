"""From a folder that a student handed in to a record of what it earns.

In order: submission, choosing, alignment, examining, marking. `run` does it for a class, on a
`pool` or a `cluster`.
"""
