"""What a notebook's cells call: checks, pictures, sliders, and blocks that wait for an answer."""
