"""What is done to a whole course: make it, update it, and grade its class."""
