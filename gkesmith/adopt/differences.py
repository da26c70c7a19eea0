"""How a resource of ours differs from the attributes that an old state has for it."""

import re
from collections.abc import Iterator
from typing import Any

from gkesmith.review.edits import Comparison, Edit
from gkesmith.review.facts import facts_of
from gkesmith.review.values import Json, Steps, at, every, listed, names_in, opaque_parts, steps_of

# An import cannot read these back, so it is as if they had never been set.
_NEVER_READ = re.compile(
    r"(.*\.)?(host_maintenance_policy|create_pod_range|initial_nat_ips|resource_manager_tags"
    r"|params|metadata_startup_script|deletion_policy)"
)
_LINK = re.compile(r"https://\S+?/(?=projects/)")


def dotted(path: Steps) -> str:
    return ".".join(map(str, names_in(path)))


def is_under(name: str, prefixes: tuple[str, ...] | list[str]) -> bool:
    return any(f"{name}.".startswith(f"{prefix}.") for prefix in prefixes)


def as_arguments(kind: str, attributes: Json, parent: str = "") -> Json:
    """Without what is empty, secret, or only ever set by the provider."""
    arguments = {}
    for name, value in attributes.items():
        fact = facts_of(kind).get(parent + name)
        if not fact or fact.get("sensitive") or _NEVER_READ.fullmatch(parent + name):
            continue
        if fact["kind"].startswith("block"):
            value = [as_arguments(kind, x, f"{parent}{name}.") for x in every(attributes, name)]
        elif name.endswith("labels") and isinstance(value, dict):
            value = {key: text for key, text in value.items() if not key.startswith("goog-")}
        if value not in (None, "", [], {}):
            arguments[name] = value
    return arguments


def differences(kind: str, attributes: Json, config: Json, ignored: list[str]) -> Iterator[Edit]:
    old, new = as_arguments(kind, attributes), as_arguments(kind, config)
    ignored = [dotted(steps_of(entry)) for entry in ignored]
    for edit in Comparison(kind, old, new).edits():
        is_real = edit.takes_effect and not is_under(edit.name, ignored)
        # One side may spell out what is off, where the other is silent.
        is_off = _is_off([at(old, edit.path), at(new, edit.path)]) and edit.new is not True
        if is_off and edit.effect == "update":
            continue
        if is_real and not _is_same(edit) and not _is_unrecorded(kind, attributes, edit.path):
            yield edit


def _is_off(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_off, value.values() if isinstance(value, dict) else value))
    return not value or value == "automatic" or str(value).endswith("UNSPECIFIED")


def _is_same(edit: Edit) -> bool:
    if edit.old is not None and opaque_parts(edit.new):
        return True  # A reference to another resource, which is compared by itself.
    if not (isinstance(edit.old, str) and isinstance(edit.new, str)):
        return False
    short, long = sorted((_LINK.sub("", edit.old), _LINK.sub("", edit.new)), key=len)
    is_size = re.fullmatch(r"/\d+", short)
    return short == long or long.endswith(short if is_size else f"/{short}")


def _is_unrecorded(kind: str, attributes: Json, path: Steps) -> bool:
    """The old provider did not know the attribute, or did not note what the server chose."""
    for length in range(1, len(path) + 1):
        value: Any = at(attributes, path[:length])
        if value == []:
            return False
        if value is None:
            fact = facts_of(kind).get(dotted(path[:length]), {})
            holder = next(iter(listed(at(attributes, path[: length - 1]))))
            is_unknown = fact and "block" not in fact["kind"] and path[length - 1] not in holder
            return bool(is_unknown or fact.get("computed") or "keep" in fact)
    return False
