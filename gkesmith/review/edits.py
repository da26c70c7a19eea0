"""The edits between two configurations of a resource, each with what the provider makes of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from gkesmith.review.facts import Fact, facts_of
from gkesmith.review.secrets import is_secret_path
from gkesmith.review.values import (
    Json,
    Steps,
    awaited,
    is_on,
    listed,
    names_in,
    number,
    opaque_parts,
    range_within,
)

# `keep`: the provider leaves the old value. `ignored`: the resource's `ignore_changes` does.
Effect = Literal["ignored", "keep", "update", "unknown", "replace"]
_WORST_FIRST: tuple[Effect, ...] = ("replace", "unknown", "update", "keep")


@dataclass(frozen=True)
class Edit:
    path: Steps
    old: Any
    new: Any
    effect: Effect
    hidden: bool = False
    """The values are secret, or could be."""
    certain: bool = True
    """False if the old and new values may turn out to be the same."""

    @property
    def name(self) -> str:
        return ".".join(map(str, names_in(self.path)))

    @property
    def takes_effect(self) -> bool:
        return self.effect not in ("ignored", "keep")


def effect_of(fact: Fact, moves: list[str]) -> Effect:
    found = (each for each in _WORST_FIRST if any(move in fact.get(each, ()) for move in moves))
    return next(found, "update")


def _moves(old: Any, new: Any) -> list[str]:
    """Which of the probed edits this is. A value is raised if the new one takes in the old."""
    if old is None or new is None:
        return ["set" if old is None else "unset"]
    if opaque_parts([old, new]):
        return ["raise", "lower"]
    if isinstance(old, dict) and isinstance(new, dict):
        grown = all(new.get(key) == value for key, value in old.items())
    elif isinstance(old, list) and isinstance(new, list):
        grown = all(item in new for item in old)
    elif isinstance(old, int | float) and isinstance(new, int | float):
        grown = new > old
    elif "/" in str(old) and range_within(old, new):
        grown = True
    else:
        return ["raise", "lower"]
    return ["raise" if grown else "lower"]


def _typed(value: Any, fact: Fact) -> Any:
    """As Terraform converts it, so that `"10"` and `10` are no edit."""
    kind = fact["kind"]
    if value is None:
        return fact.get("default")
    if kind == "bool" and value in ("true", "false"):
        return value == "true"
    if kind == "number" and isinstance(value, str) and (parsed := number(value)) is not None:
        return int(parsed) if parsed.is_integer() else parsed
    if kind == "map" and isinstance(value, dict):
        return {key: _as_text(item) for key, item in value.items()}
    if kind in ("list", "set") and isinstance(value, list):
        items = [_as_text(item) for item in value]
        return sorted({repr(x): x for x in items}.values(), key=repr) if kind == "set" else items
    return _as_text(value) if kind == "string" else value


def _as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool | int | float) else value


class Comparison:
    def __init__(self, resource_type: str, old: Json, new: Json) -> None:
        self.facts, self.old, self.new = facts_of(resource_type), old, new

    def edits(self) -> list[Edit]:
        return list(self._body((), self.old, self.new))

    def _body(self, parent: Steps, old: Json, new: Json) -> Iterator[Edit]:
        # A pair of `name` and `value`, as in `env` and `database_flags`.
        labelled_secret = is_secret_path((str(old.get("name")), str(new.get("name"))))
        for name in sorted(old.keys() | new.keys()):
            before, after, path = old.get(name), new.get(name), (*parent, name)
            if before == after:
                continue
            fact = self.facts.get(".".join(map(str, names_in(path))))
            if fact and not fact["kind"].startswith("block"):
                hidden = fact.get("sensitive", labelled_secret and name == "value")
                yield from self._attribute(path, before, after, fact, hidden)
            elif fact and all(isinstance(item, dict) for item in listed(before) + listed(after)):
                yield from self._blocks(path, listed(before), listed(after), fact)
            else:
                yield Edit(path, before, after, "unknown", hidden=True)

    def _attribute(
        self, path: Steps, old: Any, new: Any, fact: Fact, hidden: bool
    ) -> Iterator[Edit]:
        before, after = _typed(old, fact), _typed(new, fact)
        if before == after:
            return
        chosen_by_server = before is None and fact.get("computed")
        moves = _moves(before, after)
        if chosen_by_server:
            moves += _moves(not after, after) if isinstance(after, bool) else ["raise", "lower"]
        absent: tuple[Any, ...] = (fact.get("default"), "", [], {})
        moves += ["set"] * (before in absent) + ["unset"] * (after in absent)
        effect = effect_of(fact, moves)
        if effect == "keep" and new is not None:
            effect = "update"
        if any(is_on(side.get(fact.get("replace_if", ""))) for side in (self.old, self.new)):
            effect = "replace"
        certain = bool(awaited(after)) or not (chosen_by_server or opaque_parts([before, after]))
        if all(isinstance(side, dict | None) for side in (before, after)) and (before or after):
            before, after = before or {}, after or {}
            for key in sorted(before.keys() | after.keys()):
                if before.get(key) != after.get(key):
                    yield Edit(
                        (*path, key), before.get(key), after.get(key), effect, hidden, certain
                    )
        else:
            yield Edit(path, before, after, effect, hidden, certain)

    def _blocks(self, path: Steps, old: list[Json], new: list[Json], fact: Fact) -> Iterator[Edit]:
        effect: Effect = "update"
        if len(old) != len(new):
            resized = "raise" if len(new) > len(old) else "lower"
            effect = effect_of(fact, ["set" if not old else "unset" if not new else resized])
        if effect == "keep" and is_on(self.new.get(fact.get("clear_if", ""))):
            effect = "update"
        pairs: list[tuple[Json, Json]] = list(zip_longest(old, new, fillvalue={}))
        if fact["kind"] == "block set":
            # A set has no order, and an edited item counts as one removed and one added.
            pairs = [(x, {}) for x in old if x not in new] + [({}, x) for x in new if x not in old]
        inner = [edit for n, pair in enumerate(pairs) for edit in self._body((*path, n), *pair)]
        hidden = any(edit.hidden for edit in inner)
        if effect == "keep":
            yield Edit(path, old, None, effect, hidden)
        elif fact["kind"] == "block set" and inner:
            effects = {effect, *(edit.effect for edit in inner)}
            worst = next(each for each in _WORST_FIRST if each in effects)
            # All that is shown of a set must be checked, not only the items that differ.
            shown = [edit for item in old + new for edit in self._body((*path, 0), {}, item)]
            yield Edit(path, old or None, new or None, worst, any(edit.hidden for edit in shown))
        elif len(old) != len(new):
            inner = [edit for edit in inner if edit.takes_effect]
            if effect not in {edit.effect for edit in inner} and (effect != "update" or not inner):
                chosen_by_server = not old and "keep" in fact
                yield Edit(path, _count(old), _count(new), effect, certain=not chosen_by_server)
            yield from inner
        else:
            yield from inner


def _count(blocks: list[Json]) -> str | None:
    return f"{len(blocks)} block{'s' * (len(blocks) > 1)}" if blocks else None
