"""Values in Terraform JSON, and paths into them."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_network
from math import isfinite
from typing import Any

Json = dict[str, Any]
Steps = tuple[str | int, ...]

_STEP = re.compile(r'\["([^"]*)"\]|([\w-]+)')


@dataclass(frozen=True)
class Opaque:
    """A value that only Terraform can work out. Two with one identity are the same value."""

    text: str = field(compare=False, repr=False)
    identity: str
    waits_for: tuple[str, ...] = ()
    """The addresses whose changes leave it unknown until the apply."""

    def __str__(self) -> str:
        return self.text


def steps_of(traversal: object) -> Steps:
    found = _STEP.findall(str(traversal))
    return tuple(int(name) if name.isdecimal() else key or name for key, name in found)


def names_in(path: Steps) -> Steps:
    return tuple(step for step in path if isinstance(step, str))


def listed(value: Any) -> list[Any]:
    """A block is an object when it is single, and a list when it is repeated."""
    return value if isinstance(value, list) else [] if value is None else [value]


def at(value: Any, path: Steps) -> Any:
    for step in path:
        if isinstance(step, int):
            value = next(iter(listed(value)[step:]), None)
        else:
            holder = next(iter(listed(value)), None)
            value = holder.get(step) if isinstance(holder, dict) else None
    return value


def every(value: Any, dotted: str) -> list[Any]:
    """All that lies at a path, through any number of repeated blocks."""
    found = listed(value)
    for name in dotted.split("."):
        found = [x for item in found if isinstance(item, dict) for x in listed(item.get(name))]
    return found


def first(value: Any, dotted: str, default: Any = None) -> Any:
    if isinstance(value, dict) and dotted.partition(".")[0] not in value:
        return default
    return next(iter(every(value, dotted)), default)


def is_on(value: Any) -> bool:
    return value is True or value == "true"


def number(value: Any) -> float | None:
    try:
        return float(value) if isfinite(float(value)) else None
    except (TypeError, ValueError):
        return None


def opaque_parts(value: Any) -> list[Opaque]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [part for item in items for part in opaque_parts(item)]
    return [value] if isinstance(value, Opaque) else []


def awaited(value: Any) -> tuple[str, ...]:
    return tuple(sorted({address for part in opaque_parts(value) for address in part.waits_for}))


def range_within(inner: Any, outer: Any) -> bool:
    """Whether both are CIDRs, and the second holds the first."""
    try:
        small, large = (ip_network(str(each), strict=False) for each in (inner, outer))
        return small.subnet_of(large)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
