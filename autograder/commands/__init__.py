"""One module for each command of `mva` that students do not get. Each defines `command`."""
