"""Paths into the spec."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel

T = TypeVar("T")


class At(tuple[str | int, ...]):
    def __truediv__(self, part: str | int) -> "At":
        return At((*self, part))

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def each(self, items: Iterable[T]) -> Iterator[tuple["At", T]]:
        return ((self / index, item) for index, item in enumerate(items))

    def scalars_in(self, data: object) -> Iterator[tuple["At", object]]:
        """All that are neither empty nor zero, with their paths from here."""
        data = vars(data) if isinstance(data, BaseModel) else data
        if not isinstance(data, dict | list):
            yield self, data
            return
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if item:
                yield from (self / key).scalars_in(item)

    def value_in(self, data: Any) -> Any:
        """None where the user wrote nothing."""
        for part in self:
            if isinstance(data, BaseModel):
                data = vars(data)
            if isinstance(data, dict):
                data = data.get(part)
            elif isinstance(data, list):
                data = data[part] if isinstance(part, int) and part < len(data) else None
            else:
                break  # A short form, such as `nodes: 3`, stands for all of its fields.
        return data


ROOT = At()


def explicit(at: At, spec: BaseModel, *fields: str) -> list[At]:
    """Those of the fields that differ from their default, however the spec was made."""
    declared = type(spec).model_fields
    return [
        at / name
        for name in fields
        if getattr(spec, name) != declared[name].get_default(call_default_factory=True)
    ]
