"""Plain data as bytes: JSON, followed by the raw contents of its arrays.

Frozen checks are stored in this form, and nothing else crosses from a student's process to the
grader's. Unlike a pickle it cannot run code: records and generators decode only when `trusted`.
"""

import json
import math
import sys
from collections.abc import Iterator
from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T", bound=type)

_RECORDS: dict[str, Any] = {}
_KINDS = "biufcU"
_LONGEST_EMPTY_AXIS = 10**6


class NotPlain(ValueError):
    """A value, or a message, that is not plain data."""


def record(cls: T) -> T:
    """Let a dataclass travel in trusted messages."""
    _RECORDS[cls.__name__] = cls
    return cls


def _rank(item: Any) -> float:
    return item if isinstance(item, int | float) else math.inf


def plain(value: Any) -> Any:
    """A copy of `value` made of numbers, strings, arrays, lists, tuples and dicts alone."""
    if isinstance(value, np.ndarray):
        array = np.array(value)
        return array if array.dtype.kind in _KINDS else plain(array.tolist())
    if isinstance(value, np.floating):
        return float(value)
    if isinstance(value, np.generic):
        return plain(value.item())
    if value is None or type(value) in (bool, int, float, complex, str):
        return value
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, set | frozenset):  # their own order differs between processes
        return sorted(map(plain, value), key=lambda item: (_rank(item), repr(item)))
    if isinstance(value, list | range | Iterator):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        return plain(value.numpy(force=True))
    raise NotPlain(f"a {type(value).__name__} is not a number, an array, or a list of those")


def encode(value: Any) -> bytes:
    """The bytes of a value. Raises NotPlain if it is neither plain data nor a record."""
    blobs: list[bytes] = []

    def tree(item: Any) -> Any:
        if isinstance(item, np.generic):
            item = item.item()
        if item is None or isinstance(item, bool | int | float | str):
            return item
        if isinstance(item, list):
            return [tree(part) for part in item]
        if isinstance(item, np.ndarray) and item.dtype.kind in _KINDS:
            blobs.append(item.tobytes())
            return {"array": [item.dtype.str, item.shape]}
        if isinstance(item, tuple):
            return {"tuple": [tree(part) for part in item]}
        if isinstance(item, set):
            return {"set": [tree(part) for part in plain(item)]}
        if isinstance(item, dict):
            return {"dict": [[tree(key), tree(part)] for key, part in item.items()]}
        if isinstance(item, complex):
            return {"complex": [item.real, item.imag]}
        if isinstance(item, np.random.Generator):
            return {"generator": item.bit_generator.state}
        if (cls := _RECORDS.get(type(item).__name__)) and isinstance(item, cls):
            values = {field.name: tree(getattr(item, field.name)) for field in fields(cls)}
            return {"record": [type(item).__name__, values]}
        raise NotPlain(
            f"a {type(item).__name__} is not a number, a string, an array or a container"
        )

    header = json.dumps(tree(value), separators=(",", ":")).encode()
    return b"".join([len(header).to_bytes(4, "little"), header, *blobs])


def decode(data: bytes, *, trusted: bool = False) -> Any:
    """The value that `encode` wrote. Raises NotPlain for anything else."""
    offset = 4 + int.from_bytes(data[:4], "little")

    def array(dtype_name: str, shape: list[int]) -> np.ndarray:
        nonlocal offset
        dtype = np.dtype(str(dtype_name))
        longest = max(len(data), _LONGEST_EMPTY_AXIS)
        if dtype.kind not in _KINDS or not all(type(n) is int and 0 <= n <= longest for n in shape):
            raise NotPlain("an array of an unknown type or shape")
        flat = np.frombuffer(data, dtype, math.prod(shape), offset)
        offset += flat.nbytes
        return flat.reshape(shape).copy()

    def value(node: Any) -> Any:
        if isinstance(node, list):
            return [value(part) for part in node]
        if not isinstance(node, dict):
            return node
        ((kind, body),) = node.items()
        if kind == "array":
            return array(*body)
        if kind == "tuple":
            return tuple(value(part) for part in body)
        if kind == "set" and trusted:
            return {value(part) for part in body}
        if kind == "dict":
            return {value(key): value(part) for key, part in body}
        if kind == "complex":
            return complex(*body)
        if kind == "generator" and trusted:
            generator = np.random.default_rng(0)
            generator.bit_generator.state = body
            return generator
        if kind == "record" and trusted:
            return _RECORDS[body[0]](**{name: value(part) for name, part in body[1].items()})
        raise NotPlain(f"a value of kind {kind!r}")

    try:
        return value(json.loads(data[4:offset]))
    except (ValueError, TypeError, OverflowError, RecursionError, SyntaxError) as error:
        raise NotPlain(f"not a message of plain data: {error}") from None
