"""Pydantic's errors, as problems with a fix."""

import re
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from constructs_lib.problems import Path, Problem
from constructs_lib.spec.base import KEY_PATTERN
from gkesmith.reading.model_paths import fields_at, meant_key

_EXPECTED = {
    "string": ("text", "Write one piece of text, in quotes."),
    "int": ("a whole number", "Write digits only, with no unit."),
    "float": ("a number", "Write a number, with no unit."),
    "bool": ("true or false", "Write `true` or `false`."),
    "list": ("a list", "Write it as `[first, second]`."),
    "dict": ("a mapping", "Write keys, each with its value."),
    "model": ("a mapping", "Write keys, each with its value."),
}
_MOST_LISTED = 40
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def type_problems(model: type[BaseModel], data: Any, failure: ValidationError) -> list[Problem]:
    errors = failure.errors(include_url=False)
    problems = [_problem(model, _path(error, data), error) for error in errors]
    unknown = [problem.path for problem in problems if problem.rule == "unknown-key"]
    misspelt = {(*path[:-1], meant_key(model, path)) for path in unknown}
    return [one for one in problems if one.rule != "missing-key" or one.path not in misspelt]


def _path(error: ErrorDetails, data: Any) -> Path:
    """The error's location without the names of union members, which are not in the data."""
    path: Path = ()
    for position, part in enumerate(error["loc"], 1):
        is_item = isinstance(data, list) and isinstance(part, int) and part < len(data)
        if is_item or (isinstance(data, dict) and part in data):
            path, data = (*path, part), data[part]
        elif error["type"] == "missing" and position == len(error["loc"]):
            path = (*path, part)
    return path


def _problem(model: type[BaseModel], path: Path, error: ErrorDetails) -> Problem:
    siblings = fields_at(model, path[:-1])
    field = siblings.get(str(path[-1])) if path else None
    about = f" {field.description}" if field and field.description else ""
    if error["type"] == "extra_forbidden":
        return _unknown_key(path, meant_key(model, path), list(siblings))
    if error["type"] == "missing":
        return Problem("missing-key", path, None, f"This is required.{about}", f"Set `{path[-1]}`.")
    why, fix = _explained(error)
    if keys := error["type"].startswith("model") and fields_at(model, path):
        fix = f"Write a mapping with keys from: {', '.join(keys)}."
    # What stands in place of a mapping may be its mistyped content, secrets included.
    hidden = error["type"].startswith(("model", "dict")) or error["loc"][-1:] == ("[key]",)
    return Problem("invalid-value", path, None if hidden else error["input"], why, fix)


def _unknown_key(path: Path, meant: str | None, known: list[str]) -> Problem:
    if re.search("[:=]", str(path[-1])):
        fix = "Write `key: value`, with a space after the colon."
    elif meant:
        fix = f"Did you mean `{meant}`?"
    elif len(known) <= _MOST_LISTED:
        fix = f"Remove it, or use one of: {', '.join(known)}."
    else:
        fix = "Remove it. `gkesmith schema`, with the file's `--kind`, lists the keys."
    return Problem("unknown-key", path, None, "There is no such key here.", fix)


def _explained(error: ErrorDetails) -> tuple[str, str]:
    value, context = error["input"], error.get("ctx", {})
    family, _, fault = error["type"].partition("_")
    if value is None:
        return "This has no value.", 'Give it one (`""` is empty text), or remove it.'
    if family in _EXPECTED and fault in ("type", "parsing", "from_float"):
        expected, fix = _EXPECTED[family]
        found = {"dict": ", not a mapping", "list": ", not a list"}.get(type(value).__name__, "")
        return f"This must be {expected}{found}.", fix
    if family == "literal":
        choices = re.findall(r"'([^']*)'", context["expected"])
        near = get_close_matches(str(value), choices, n=1)
        why = f"This must be {context['expected']}."
        return why, f"Did you mean `{near[0]}`?" if near else "Use one of those."
    if context.get("pattern") == KEY_PATTERN:
        key = re.sub(r"^[^a-z]+|-$", "", re.sub(r"[^a-z0-9]+", "-", value.lower())) or "main"
        why = "A key has lower-case letters, digits and inner hyphens, and starts with a letter."
        return why, f"Use a key such as `{key}`."
    if "pattern" in context:
        return "This does not have the right form.", f"Make it match `{context['pattern']}`."
    for bound in _BOUNDS.keys() & context.keys():
        return "This is out of range.", f"Use {_BOUNDS[bound]} {context[bound]}."
    if family == "too" and context.get("min_length") == 1:
        return "This cannot be empty.", "Give at least one entry."
    return f"{error['msg'].removeprefix('Value error, ').rstrip('.')}.", "Correct the value."
