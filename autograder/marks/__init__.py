"""From points to marks: weights, lateness, and the files that carry marks back to students."""
