"""Validates data, and keeps what it can of invalid data so that the rules can judge the rest."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from constructs_lib.problems import Path, Problem
from gkesmith.reading.model_paths import meant_key
from gkesmith.reading.type_problems import type_problems

Model = TypeVar("Model", bound=BaseModel)

# Each round may leave a required key missing, which the next answers by removing its parent.
_ROUNDS = 4


@dataclass(frozen=True)
class Validated(Generic[Model]):
    value: Model | None
    """With problems, only the rest of the data."""
    problems: list[Problem]
    lost_values: bool
    """Defaults stand in for invalid values, so whatever follows from them may be untrue."""


def validate(model: type[Model], data: dict[str, Any]) -> Validated[Model]:
    """Changes invalid data in place."""
    first: list[Problem] = []
    lost_values = False
    for _ in range(_ROUNDS):
        try:
            return Validated(model.model_validate(data), first, lost_values)
        except ValidationError as failure:
            problems = type_problems(model, data, failure)
        first = first or problems
        for problem in sorted(problems, key=lambda problem: -len(problem.path)):
            if problem.rule == "unknown-key":
                _correct_key(model, data, problem.path)
            else:
                _remove(data, problem.path[:-1] if problem.rule == "missing-key" else problem.path)
                lost_values = True
    return Validated(None, first, lost_values)


def _holder(data: Any, path: Path) -> Any:
    for key in path[:-1]:
        data = data[int(key)] if isinstance(data, list) else data.get(key, {})
    return data


def _correct_key(model: type[BaseModel], data: Any, path: Path) -> None:
    """As the problem's fix says, so what the rules then find is what the user would see next."""
    holder = _holder(data, path)
    value = holder.pop(path[-1], None)
    if meant := meant_key(model, path):
        holder.setdefault(meant, value)


def _remove(data: Any, path: Path) -> None:
    while path and isinstance(path[-1], int):  # A whole list, as its other items would shift.
        path = path[:-1]
    if path:
        _holder(data, path).pop(path[-1], None)
