"""What an instructor runs: build, collect, isolate, judge, record and report."""
