"""Pieces of messages."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 12


def one_of(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def nearest(given: str, known: Iterable[str], otherwise: str = "Remove it.") -> str:
    """A fix that offers the near matches, or else the choices if they are few."""
    choices = sorted(known)
    if matches := get_close_matches(given[:100], choices, n=3, cutoff=0.7):
        return f"Did you mean {one_of(matches)}?"
    return f"Use {one_of(choices)}." if 0 < len(choices) <= _MOST_LISTED else otherwise
