"""Writes keyword arguments as a level file, so that the library alone decides what they mean."""

import json
import numbers
from collections.abc import Iterable, Mapping

import numpy as np


def document(keywords: Mapping[str, object]) -> str:
    """One line for each keyword, by which an error's place names it."""
    return "\n".join(_entries(keywords))


def inline(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, Mapping):
        return "{" + ", ".join(_entries(value)) + "}"
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return "[" + ", ".join(map(inline, value)) + "]"
    raise TypeError(f"a rule cannot be {value!r}")


def _entries(table: Mapping[str, object]) -> list[str]:
    """A value of None is the same as leaving the key out."""
    return [f"{_key(str(key))} = {inline(value)}" for key, value in table.items() if value is not None]


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else inline(key)
