"""Rewrites docs/reference.md from the models: `python -m tools.reference_doc`."""

import json
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from constructs_lib.layout.facts import FACTS, SENSITIVE_FACTS
from constructs_lib.spec import PlatformSpec

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_SCALARS = {str: "text", int: "number", bool: "true or false", Any: "any data"}
_INTRODUCTION = """\
# The platform spec

<!-- `python -m tools.reference_doc` writes this page from the models. -->

Every field of a deployment file, and of the Python classes of the same names in
`constructs_lib.spec`. In the defaults, `NAME` is the platform's name and `KEY` the entry's key. A
key has lower-case letters, digits and hyphens, and is part of its resources' Terraform addresses.
[Deployment files](files.md) covers the file formats."""


def _type_text(annotation: Any, models: list[type[BaseModel]]) -> str:
    """Also appends each model that it meets for the first time."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _type_text(arguments[0], models)
    if origin in (Union, UnionType):
        return " or ".join(_type_text(one, models) for one in arguments if one is not NoneType)
    if origin is Literal:
        return ", ".join(f"`{choice}`" for choice in arguments)
    if origin in (list, dict):
        return f"{'list' if origin is list else 'map'} of {_type_text(arguments[-1], models)}"
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if annotation not in models:
        models.append(annotation)
    return f"[{annotation.__name__}](#{annotation.__name__.lower()})"


def _default_text(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    if field.default_factory or field.default in (None, [], {}):
        return ""
    return f"`{json.dumps(field.default)}`".replace('"', "")


def _lines() -> Iterator[str]:
    yield _INTRODUCTION
    models: list[type[BaseModel]] = [PlatformSpec]
    for model in models:
        yield f"\n## {model.__name__}\n\n{model.__doc__}\n"
        yield "| Field | Type | Default | Meaning |\n|---|---|---|---|"
        for name, field in model.model_fields.items():
            kind = _type_text(field.annotation, models)
            yield f"| `{name}` | {kind} | {_default_text(field)} | {field.description} |"
    yield "\n## Facts\n\n`{ref: SECTION.KEY.FACT}` can name these. A star marks a sensitive one.\n"
    yield "| Section | Facts |\n|---|---|"
    for section, facts in FACTS.items():
        marked = (f"`{fact}`{'*' * (fact in SENSITIVE_FACTS)}" for fact in facts)
        yield f"| `{section}` | {', '.join(marked)} |"


def page() -> str:
    return "\n".join([*_lines(), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
