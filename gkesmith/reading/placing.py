"""Puts problems where the user wrote their cause, once each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel, SecretStr

from constructs_lib.problems import Path, Problem
from gkesmith.reading.model_paths import types_at
from gkesmith.reading.tree import Node


@dataclass(frozen=True)
class Source:
    root: Node
    model: type[BaseModel]

    def place(self, problem: Problem) -> Problem:
        """For a problem whose path is in the file's own terms."""
        written, node = self.root.nearest(problem.path)
        value, why, path = problem.value, problem.why, problem.path
        if written != path and isinstance(node.value, str):
            path = written  # An item of a list that is written as "a, b".
        elif written != path and value is not None:
            why += " This is the default: the file does not set it."
        elif isinstance(node.value, str) and str(value).lower() == node.value.lower():
            value = None if value is None else node.value
        if SecretStr in types_at(self.model, path):
            value = None
        line = problem.line or (node.line if written else None)
        return replace(problem, path=path, value=value, why=why, line=line)

    def trace(self, problem: Problem, origins: dict[Path, Path]) -> Problem:
        """For a problem in the platform spec that a kind made of the file."""
        prefixes = (problem.path[:length] for length in range(len(problem.path), 0, -1))
        if (known := next((prefix for prefix in prefixes if origins.get(prefix)), None)) is None:
            return problem
        variable = origins[known]
        written, node = self.root.nearest((*variable, *problem.path[len(known) :]))
        path = max(variable, written, key=len)
        problem = self.place(replace(problem, path=path))
        derived = problem.value
        is_text = isinstance(derived, str) and isinstance(node.value, str)
        if is_text and written == path and derived != node.value:
            why = problem.why
            if str(derived) not in why and str(derived) not in str(node.value):
                why = f"It leads to `{derived}`. {why}"
            if str(derived) not in str(node.value):
                return replace(problem, value=node.value, why=why)
        return problem


def collapsed(problems: Iterable[Problem]) -> list[Problem]:
    """One cause can fail in many resources. In the order of the file."""
    causes: dict[object, Problem] = {}
    for problem in problems:
        cause = (problem.rule, problem.severity, problem.path, problem.line, repr(problem.value))
        causes.setdefault(cause, problem)
    return sorted(causes.values(), key=lambda problem: problem.line or 0)
