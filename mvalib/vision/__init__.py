"""Fast vision engines in numpy and scipy, one module each. They share these conventions.

- An image is anything that `images.as_float` takes. Results are float32, coordinates float64.
- Rows come first. A point is (row, col), and pixel [i, j] has its centre at (i, j).
- A box is (top, left, bottom, right) on pixel edges: it holds `image[top:bottom, left:right]`.
- An angle is in radians, arctan2(d/drow, d/dcol): 0 points right and π/2 points down.
- Bad input raises `mvalib.errors.UserError`.
"""
