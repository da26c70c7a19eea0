"""A kind is a source's own variables, and a pure function from them to the platform spec."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Any, Literal

from pydantic import BaseModel, Field

from constructs_lib.problems import Path, Problem
from constructs_lib.spec.base import Spec, Words


@dataclass(frozen=True)
class Given:
    """A value and the variable that it comes from, so that a problem names what the user wrote."""

    value: Any
    path: Path = ()

    def __getitem__(self, key: str | int) -> "Given":
        of_model = isinstance(self.value, BaseModel)
        item = getattr(self.value, str(key)) if of_model else self.value[key]
        return Given(item, (*self.path, key))

    def items(self) -> list[tuple[str, "Given"]]:
        return [(key, self[key]) for key in self.value or {}]

    def elements(self) -> list["Given"]:
        return [self[index] for index in range(len(self.value or []))]

    def becomes(self, value: Any) -> "Given":
        return Given(value, self.path)


@dataclass
class Translation:
    folder: FilePath
    """The deployment file's folder, for variables that name a file."""
    platform: dict[str, Any] = field(default_factory=dict)
    """The platform spec as plain data, ready to be validated."""
    origins: dict[Path, Path] = field(default_factory=dict)
    """Paths in the platform spec, to the variables behind them."""
    secrets: dict[str, str] = field(default_factory=dict, repr=False)
    """Values for sensitive Terraform variables."""
    problems: list[Problem] = field(default_factory=list)

    def report(
        self,
        rule: str,
        given: Given,
        why: str,
        fix: str,
        severity: Literal["error", "warning"] = "error",
    ) -> None:
        self.problems.append(Problem(rule, given.path, given.value, why, fix, severity))

    def report_unused(self, var: Given, names: Iterable[str], why: str) -> None:
        """Warn of each of these variables that was given another value than its default."""
        fields = type(var.value).model_fields
        for name in names:
            if var[name].value != fields[name].get_default(call_default_factory=True):
                self.report("no-effect", var[name], why, "Remove it.", "warning")

    def unwrap(self, data: Any, path: Path = ()) -> Any:
        """Plain data, with the origin of each `Given` recorded. A None field takes its default."""
        if isinstance(data, Given):
            self.origins[path] = data.path
            return self.unwrap(data.value, path)
        if isinstance(data, dict):
            items = {key: self.unwrap(item, (*path, key)) for key, item in data.items()}
            if path[:1] == ("outputs",):
                return items
            return {key: item for key, item in items.items() if item is not None}
        if isinstance(data, list):
            return [self.unwrap(item, (*path, index)) for index, item in enumerate(data)]
        return data


def ref(fact: str) -> dict[str, str]:
    return {"ref": fact}


class Kind(Spec):
    """The variables that every kind has besides its source's."""

    deletion_protection: bool = Field(
        default=True, description="Set to false, and deploy once, before tearing down."
    )
    state_bucket: str | None = Field(default=None, description="A GCS bucket for the state.")
    disabled_rules: Words = Field(default=[], description="Ids of rules to switch off.")

    def translate(self, folder: FilePath) -> Translation:
        translation = Translation(folder)
        variables = Given(self)
        common = {name: variables[name] for name in Kind.model_fields}
        translation.platform = translation.unwrap(common | self.describe(variables, translation))
        return translation

    def describe(self, var: Given, translation: Translation) -> dict[str, Any]:
        """The platform spec as data, with a `Given` wherever a variable decides a value."""
        raise NotImplementedError
