"""Test the checks themselves: wrong answers must fail them, and right ones must not."""
