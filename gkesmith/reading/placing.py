"""Puts problems where the user wrote their cause, once each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import BaseModel, SecretStr

from constructs_lib.problems import Path, Problem
from constructs_lib.spec import PlatformSpec
from gkesmith.reading.model_paths import types_at
from gkesmith.reading.tree import Node


@dataclass(frozen=True)
class Source:
    root: Node
    model: type[BaseModel]

    def has(self, path: Path) -> bool:
        return self.root.nearest(path)[0] == path

    def place(self, problem: Problem) -> Problem:
        """For a problem whose path is in the file's own terms."""
        written, node = self.root.nearest(problem.path)
        value, why, path = problem.value, problem.why, problem.path
        if written != path and isinstance(node.value, str):
            path = written  # A short form, such as "a, b" for a list.
        elif written != path and value is not None:
            why += " The file does not set it: this is the default."
        if isinstance(node.value, str) and str(value).lower() == node.value.lower():
            value = node.value
        if problem.value is None or SecretStr in types_at(self.model, path):
            value = None
        line = problem.line or (node.line if written else None)
        return replace(problem, path=path, value=value, why=why, line=line)

    def trace(self, problem: Problem, origins: dict[Path, Path]) -> Problem:
        """For a problem in the platform spec, which a kind may have made of the file."""
        if self.model is PlatformSpec:
            return self.place(problem)
        if not (path := self._variable(problem.path, origins)):
            return problem
        problem = self.place(replace(problem, path=path))
        derived, text = problem.shown_value, self.root.nearest(path)[1].value
        if not (isinstance(derived, str) and isinstance(text, str)) or derived in text:
            return problem
        why = problem.why if derived in problem.why else f"It leads to `{derived}`. {problem.why}"
        return replace(problem, value=text, why=why)

    def _variable(self, path: Path, origins: dict[Path, Path]) -> Path:
        for length in range(len(path), 0, -1):
            if variable := origins.get(path[:length]):
                written, _ = self.root.nearest((*variable, *path[length:]))
                return max(variable, written, key=len)
        # No variable decides all of it, so take one that the file sets for a part of it.
        parts = (variable for at, variable in origins.items() if at[: len(path)] == path)
        return next(filter(self.has, parts), ())

    def collapsed(self, problems: Iterable[Problem]) -> list[Problem]:
        """One value can fail in many resources, or through many aliases. In the file's order."""
        causes: dict[object, Problem] = {}
        for problem in sorted(problems, key=_excess_length, reverse=True):
            causes.setdefault(self._cause(problem), problem)
        return sorted(causes.values(), key=lambda problem: problem.line or 0)

    def _cause(self, problem: Problem) -> object:
        written, node = self.root.nearest(problem.path)
        place = (problem.severity, id(node), problem.path[len(written) :], problem.line)
        is_whole_text = isinstance(node.value, str) and problem.value in (None, node.value)
        if self.model is not PlatformSpec and is_whole_text and problem.severity == "error":
            return place  # A kind uses one variable in many ways, each with a rule of its own.
        return place, problem.rule, problem.why if problem.value is None else repr(problem.value)


def _excess_length(problem: Problem) -> int:
    """Of the names that one prefix makes too long, only the worst has a fix for all."""
    excess = problem.rule == "name-length" and re.search(r"\d+", problem.fix)
    return int(excess[0]) if excess else 0


def first_causes(*stages: list[Problem]) -> list[Problem]:
    """Once a stage refuses a value, what later stages say of it is noise."""
    kept: list[Problem] = []
    for stage in stages:
        refused = {problem.path for problem in kept if problem.severity == "error"}
        kept += [problem for problem in stage if problem.path not in refused]
    return kept
