"""Looks inside the `yaml_body` of a `kubectl_manifest`, as its provider does."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from gkesmith.review.edits import Edit
from gkesmith.review.secrets import is_secret_path
from gkesmith.review.values import Json, Steps, awaited, every, names_in

_IDENTITY = {("apiVersion",), ("kind",), ("metadata", "name"), ("metadata", "namespace")}


def object_of(config: Json) -> Json | None:
    """None if the body is downloaded or computed, and so out of sight."""
    text = str(config.get("yaml_body"))
    try:
        content = json.loads(text)
    except ValueError:
        import yaml  # Slow to import, and most reviews do without it.

        try:
            content = next(yaml.load_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)), None)
        except yaml.YAMLError:
            return None
    return content if isinstance(content, dict) and "kind" in content else None


def body_edits(edit: Edit, old: Json, new: Json) -> list[Edit]:
    """One edit of the whole text, as edits of the object's fields."""
    before, after = object_of(old), object_of(new)
    if before is None or after is None:
        # A body that is unknown until the apply is planned as an update.
        judged = edit.effect == "replace" or awaited(edit.new)
        return [edit if judged else replace(edit, effect="unknown")]
    secret = [str(field) for field in every([old, new], "sensitive_fields")]
    if any("Secret" in str(content["kind"]) for content in (before, after)):
        secret += [key for key in before | after if key not in ("apiVersion", "kind", "metadata")]
        secret.append("metadata.annotations")  # kubectl keeps a copy of the whole object there.
    identity = (
        _IDENTITY - {("metadata", "namespace")} if new.get("override_namespace") else _IDENTITY
    )

    def judged_field(path: Steps, was: Any, now: Any, labelled_secret: bool) -> Edit:
        dotted = ".".join(map(str, names_in(path))) + "."
        overlaps = (f"{x}.".startswith(dotted) or dotted.startswith(f"{x}.") for x in secret)
        effect = "replace" if path in identity else edit.effect
        return Edit(("yaml_body", *path), was, now, effect, labelled_secret or any(overlaps))

    return [judged_field(*field) for field in _differences((), before, after)] or [edit]


def _differences(
    path: Steps, old: Any, new: Any, labelled_secret: bool = False
) -> Iterator[tuple[Steps, Any, Any, bool]]:
    if old == new:
        return
    if all(isinstance(side, dict | None) for side in (old, new)) and (old or new):
        old, new = old or {}, new or {}
        secret = is_secret_path((str(old.get("name")), str(new.get("name"))))
        for key in old | new:
            hidden = labelled_secret or (secret and key == "value")
            yield from _differences((*path, str(key)), old.get(key), new.get(key), hidden)
    elif all(isinstance(x, list) and all(isinstance(y, dict) for y in x) for x in (old, new)):
        for index, (was, now) in enumerate(zip_longest(old, new)):
            yield from _differences((*path, index), was, now, labelled_secret)
    else:
        yield path, old, new, labelled_secret
