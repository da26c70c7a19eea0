"""Predicts Terraform's action for each resource of a stack whose base has been applied."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from gkesmith.review.edits import Comparison, Edit, effect_of
from gkesmith.review.facts import facts_of
from gkesmith.review.manifests import body_edits
from gkesmith.review.output import Stack, type_of
from gkesmith.review.scope import Scope, references, traversal
from gkesmith.review.values import (
    Json,
    Opaque,
    Steps,
    at,
    awaited,
    every,
    first,
    listed,
    names_in,
    steps_of,
)

Action = Literal["no-op", "create", "import", "update", "unknown", "replace", "delete", "forget"]


@dataclass
class Change:
    address: str
    action: Action
    old_address: str | None = None
    old: Json = field(default_factory=dict)
    new: Json = field(default_factory=dict)
    edits: list[Edit] = field(default_factory=list)
    triggers: list[str] = field(default_factory=list)
    """The resources that set off its `replace_triggered_by`."""
    unignored: list[Steps] = field(default_factory=list)
    """Sizes that may have grown while they were ignored, and that cannot shrink in place."""

    @property
    def type(self) -> str:
        return type_of(self.address)

    @property
    def destroys(self) -> bool:
        return self.action in ("replace", "delete")

    @property
    def is_certain(self) -> bool:
        causes = [edit.certain for edit in self.edits if edit.effect == "replace"]
        return self.action != "replace" or bool(self.triggers) or any(causes)


class Plan(Scope):
    """The head as Terraform sees it while planning: what a replacement makes anew is unknown."""

    def __init__(self, base: Stack, head: Stack) -> None:
        super().__init__(head)
        # An adoption starts a new state, so whatever the base described was never applied.
        self.base = Scope(Stack(base.name, {}) if head.is_adopted > base.is_adopted else base)
        self._changes: dict[str, Change] = {}
        self._old_addresses = self._moved()
        self._imports = {traversal(to)[0] for to in every(head.document, "import.to")}

    def _moved(self) -> dict[str, str]:
        """The head's address for each resource of the base, to its address there."""
        moves = {move["from"]: move["to"] for move in listed(self.stack.document.get("moved"))}
        addresses = {address: address for address in self.base.stack.resources}
        for old in moves.keys() & addresses.keys():
            new, seen = old, set()
            # Terraform leaves an object where it is if its destination is taken.
            while new in moves and new not in seen and moves[new] not in addresses:
                seen.add(new)
                new = moves[new]
            addresses[new] = addresses.pop(old)
        return addresses

    @cached_property
    def changes(self) -> dict[str, Change]:
        """By the head's address, for each resource of either side."""
        addresses = sorted(self.stack.resources.keys() | self._old_addresses.keys())
        return {address: self.change(address) for address in addresses}

    def change(self, address: str) -> Change:
        if address not in self._changes:
            self._changes[address] = self._predict(address)
        return self._changes[address]

    def _predict(self, address: str) -> Change:
        old_address = self._old_addresses.get(address)
        if old_address is None:
            action: Action = "import" if address in self._imports else "create"
            return Change(address, action, new=self.config(address))
        change = Change(address, "no-op", old_address, self.base.config(old_address))
        if address not in self.stack.resources:
            change.action = "forget" if address in self._forgotten else "delete"
            return change
        change.new = self.config(address)
        ignored = _ignored(self.stack.resources[address])
        change.edits = [
            replace(edit, effect="ignored") if _is_under(edit.path, ignored) else edit
            for edit in self._edits(change, old_address)
        ]
        change.unignored = [
            path
            for path in _ignored(self.base.stack.resources[old_address])
            if not _is_under(path, ignored) and _cannot_shrink(change, path)
        ]
        entries = every(self.stack.resources[address], "lifecycle.replace_triggered_by")
        change.triggers = [to for to, path in map(traversal, entries) if self._triggers(to, path)]
        effects = {edit.effect for edit in change.edits}
        if change.triggers or change.unignored or "replace" in effects:
            change.action = "replace"
        elif effects & {"unknown", "update"}:
            change.action = "unknown" if "unknown" in effects else "update"
        return change

    @cached_property
    def _forgotten(self) -> set[str]:
        blocks = listed(self.stack.document.get("removed"))
        return {each["from"] for each in blocks if first(each, "lifecycle.destroy") is False}

    def _edits(self, change: Change, old_address: str) -> list[Edit]:
        edits = []
        for edit in Comparison(change.type, change.old, change.new).edits():
            is_body = change.type == "kubectl_manifest" and edit.path == ("yaml_body",)
            edits += body_edits(edit, change.old, change.new) if is_body else [edit]
        old, new = self.base.stack.provider_of(old_address), self.stack.provider_of(change.address)
        if old != new and provider_settings(self.base, old) != provider_settings(self, new):
            edits.append(Edit(("provider",), old, new, "unknown"))
        return edits

    def _triggers(self, address: str, path: Steps) -> bool:
        if address not in self.stack.resources:
            return False
        change = self.change(address)
        if change.action not in ("update", "unknown", "replace") or change.old_address is None:
            return False
        old = self.base.attribute(change.old_address, path, "")
        return not names_in(path) or bool(old != self.attribute(address, path, ""))

    def attribute(self, address: str, path: Steps, text: str) -> Any:
        change = self.change(address)
        value = super().attribute(address, path, text)
        is_computed = isinstance(value, Opaque) and (not path or at(change.new, path) is None)
        if change.old_address is None or change.action == "replace":
            return replace(value, waits_for=(address,)) if is_computed else value
        touched = any(e.takes_effect and _overlap(e.path, path) for e in change.edits)
        if is_computed and (touched or change.action == "unknown"):
            return Opaque(text, f"{value.identity} changed")
        return value if touched else self.base.attribute(change.old_address, path, text)

    def delays(self, data_source: str) -> tuple[str, ...]:
        blocks = self.stack.resources | self.stack.data_sources
        # With a precondition or postcondition, Terraform waits for indirect dependencies too.
        indirect = "lifecycle" in blocks[data_source]
        queue, seen = [data_source], {data_source}
        for address in queue:
            named = (traversal(each)[0] for each in listed(blocks[address].get("depends_on")))
            found = {*named, *references(blocks[address])} & blocks.keys() - seen
            seen |= found
            queue += found if indirect else ()
        changing = (
            x for x in seen & self.stack.resources.keys() if self.change(x).action != "no-op"
        )
        return tuple(sorted({*changing, *awaited(self.config(data_source))}))

    def causes(self, change: Change, edit: Edit) -> list[str]:
        """The replaced resources that an edit follows from."""
        raw = at(self.stack.resources[change.address], edit.path)
        found = {*references(raw), *awaited(edit.new)} & self.stack.resources.keys()
        return sorted(address for address in found if self.change(address).action == "replace")


def provider_settings(scope: Scope, provider: str) -> Json:
    settings = scope.stack.providers.get(provider, {})
    return {key: scope.resolved(value) for key, value in settings.items() if key != "alias"}


def _ignored(resource: Json) -> list[Steps]:
    entries = every(resource, "lifecycle.ignore_changes")
    return [() if entry == "all" else steps_of(entry) for entry in entries]


def _is_under(path: Steps, prefixes: list[Steps]) -> bool:
    return any(path[: len(prefix)] == prefix for prefix in prefixes)


def _overlap(one: Steps, other: Steps) -> bool:
    return all(a == b for a, b in zip(names_in(one), names_in(other), strict=False))


def _cannot_shrink(change: Change, path: Steps) -> bool:
    fact = facts_of(change.type).get(".".join(map(str, names_in(path))), {})
    is_size = fact.get("kind") == "number" and at(change.new, path) is not None
    return is_size and effect_of(fact, ["lower"]) == "replace"
