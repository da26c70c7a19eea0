"""What every format is parsed into: values that remember their lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from constructs_lib.problems import Path, Problem, Refused
from constructs_lib.spec.base import Unquoted

MAX_DEPTH = 64
MAX_VALUES = 1_000_000


def unreadable(rule: str, line: int | None, why: str, fix: str) -> Refused:
    return Refused([Problem(rule, (), None, why, fix, line=line)])


def too_deep(line: int | None) -> Refused:
    why = f"The values are nested more than {MAX_DEPTH} levels deep."
    return unreadable("file-limit", line, why, "Look for brackets that are never closed.")


def number(text: str) -> Unquoted:
    """As Terraform reads `007` and `1e3`. But `1.30` keeps its zero, as it may be a version."""
    _, _, exponent = text.lower().partition("e")
    return Unquoted(text if len(exponent) > 3 else f"{Decimal(text):f}")


@dataclass(slots=True)
class Node:
    value: "dict[str, Node] | list[Node] | str | None" = field(repr=False)
    line: int
    size: int = 1
    depth: int = 0

    @classmethod
    def holding(cls, value: "dict[str, Node] | list[Node]", line: int) -> "Node":
        """Aliases share their nodes, so the limits are met before anything is expanded."""
        children = value.values() if isinstance(value, dict) else value
        size = 1 + sum(child.size for child in children)
        depth = 1 + max((child.depth for child in children), default=0)
        if depth > MAX_DEPTH:
            raise too_deep(line)
        if size > MAX_VALUES:
            why = f"With its aliases expanded, the file holds more than {MAX_VALUES:,} values."
            raise unreadable("file-limit", line, why, "Use fewer aliases, or split the file.")
        return cls(value, line, size, depth)

    def at(self, line: int) -> "Node":
        return Node(self.value, line, self.size, self.depth)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.plain() for child in self.value]
        return self.value

    def child(self, key: str | int) -> "Node | None":
        if isinstance(self.value, dict):
            return self.value.get(str(key))
        if isinstance(self.value, list) and isinstance(key, int) and key < len(self.value):
            return self.value[key]
        return None

    def nearest(self, path: Path) -> "tuple[Path, Node]":
        """As much of the path as is written, and the node there."""
        node = self
        for length, key in enumerate(path):
            if (child := node.child(key)) is None:
                return path[:length], node
            node = child
        return path, node

    def walk(self, path: Path = ()) -> "Iterator[tuple[Path, Node]]":
        yield path, self
        if isinstance(self.value, dict):
            for key, child in self.value.items():
                yield from child.walk((*path, key))
        elif isinstance(self.value, list):
            for index, child in enumerate(self.value):
                yield from child.walk((*path, index))


def unique(
    entries: Iterable[tuple[str, Node]], path: Path, problems: list[Problem]
) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, node in entries:
        if (first := found.setdefault(key, node)) is not node:
            why = f"This key is already set on line {first.line}."
            fix = "Keep one of the two, or merge them."
            problems.append(Problem("duplicate-key", (*path, key), None, why, fix, line=node.line))
    return found
