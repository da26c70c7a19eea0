"""The shapes of values that several parts of the spec share."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

CLOUD_NAME = r"[a-z]([-a-z0-9]*[a-z0-9])?"
DNS_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
DNS_NAME = rf"(?=.{{1,253}}\Z){DNS_LABEL}(\.{DNS_LABEL})*"
LABEL_VALUE = r"[A-Za-z0-9]([-\w.]{0,61}[A-Za-z0-9])?"
PROJECT = r"([a-z0-9.-]+:)?[a-z][-a-z0-9]{4,28}[a-z0-9]"
REGION = r"[a-z]+-[a-z]+\d+"
TIME_OF_DAY = r"([01]\d|2[0-3]):[0-5]\d"


def fits(pattern: str, text: str) -> bool:
    return re.fullmatch(pattern, text, re.ASCII) is not None


def byte_length(text: str) -> int:
    return len(text.encode(errors="replace"))


def kubernetes_label_fault(key: str, value: str) -> str | None:
    prefix, slash, name = key.rpartition("/")
    if not fits(LABEL_VALUE, name) or (slash and not fits(DNS_NAME, prefix)):
        return f"Kubernetes refuses the key {key!r}."
    if value and not fits(LABEL_VALUE, value):
        return f"Kubernetes refuses the value {value!r}."
    return None


KUBERNETES_LABEL_FIX = (
    "Use at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end. "
    "A key may have a prefix such as `example.com/`."
)


def repeats(items: Iterable[tuple[Hashable, T]]) -> Iterator[tuple[T, T]]:
    """Each item whose identity came before, as (the first with that identity, the item)."""
    first: dict[Hashable, T] = {}
    for identity, item in items:
        if identity in first:
            yield first[identity], item
        else:
            first[identity] = item
