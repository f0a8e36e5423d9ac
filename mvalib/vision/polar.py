"""The magnitudes and angles of float32 gradients, from plain arithmetic in the caller's arrays.

numpy vectorises `arctan` only on processors with AVX-512. On others it takes six times as long.
"""

import numpy as np

# On [-1, 1], arctan t = t (A + B / (t² + C + D / (t² + E))) to within 2e-7: a minimax fit.
_A, _B, _C, _D, _E = 0.237389026, 2.465061539, 3.979594585, -1.353194605, 1.811052263
# A gradient whose square underflows is smaller than this.
_TINY = 1e-18
_SIGN_BIT = np.int32(-(2**31))


def angle_from_vertical(
    gy: np.ndarray, gx: np.ndarray, magnitude: np.ndarray, unit: float, spare: np.ndarray
) -> np.ndarray:
    """arctan(gx / |gy|) / unit, to within 1e-6 radians, and 0 where there is no gradient.

    The result replaces gx. `spare` holds two working arrays of the same shape.
    """
    square, fraction = spare
    # The tangent of half the angle lies in [-1, 1].
    np.abs(gy, out=fraction)
    fraction += magnitude
    fraction += _TINY
    gx /= fraction
    np.square(gx, out=square)
    np.add(square, _E, out=fraction)
    np.divide(_D, fraction, out=fraction)
    fraction += square
    fraction += _C
    np.divide(2 * _B / unit, fraction, out=fraction)
    fraction += 2 * _A / unit
    gx *= fraction
    return gx


def negate_where_negative(values: np.ndarray, signs: np.ndarray) -> np.ndarray:
    """Change the sign of `values`, in place, wherever `signs` is negative. It spoils `signs`."""
    bits, flips = values.view(np.int32), signs.view(np.int32)
    flips &= _SIGN_BIT
    bits ^= flips
    return values


def magnitudes(gy: np.ndarray, gx: np.ndarray, out: np.ndarray, spare: np.ndarray) -> np.ndarray:
    """`np.hypot(gy, gx, out)`, many times quicker, for values whose squares do not overflow."""
    np.square(gy, out=out)
    out += np.square(gx, out=spare)
    return np.sqrt(out, out=out)
