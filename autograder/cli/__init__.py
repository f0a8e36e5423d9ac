"""The `mva` command of a full installation. Each command is a module that defines `command`."""
