"""What a model declares at a path into its data."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from constructs_lib.problems import Path


def types_at(annotation: Any, path: Path) -> Iterator[Any]:
    """Each type that may stand at the path, with unions taken apart."""
    origin = get_origin(annotation)
    if origin not in (None, dict, list):
        for member in get_args(annotation):
            yield from types_at(member, path)
    elif not path:
        yield annotation
    elif origin:
        yield from types_at(get_args(annotation)[-1], path[1:])
    elif field := _fields(annotation).get(str(path[0])):
        yield from types_at(field.annotation, path[1:])


def fields_at(model: type[BaseModel], path: Path) -> dict[str, FieldInfo]:
    return {name: field for one in types_at(model, path) for name, field in _fields(one).items()}


def meant_key(model: type[BaseModel], path: Path) -> str | None:
    """For an unknown key, a field that is spelt alike, or the only one that differs by words."""
    key, known = str(path[-1]).lower(), fields_at(model, path[:-1])
    by_words = [name for name in known if name in key.split("_") or key in name.split("_")]
    near = get_close_matches(key, known, n=1, cutoff=0.7) or by_words
    return near[0] if len(near) == 1 else None


def _fields(annotation: Any) -> dict[str, FieldInfo]:
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return {}
    return {field.alias or name: field for name, field in annotation.model_fields.items()}
