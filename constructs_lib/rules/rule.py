"""What a rule is: a function over one scope. Its name is its id, its docstring its summary."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeVarTuple

from constructs_lib.rules.paths import At
from constructs_lib.rules.site import Site

Subject = TypeVarTuple("Subject")

Findings = Iterator[tuple[At, str, str]]
"""The field to change, why, and the fix. A finding that quotes a token is dropped, so `why`
must quote any value that it rests on besides the field's own."""


@dataclass(frozen=True)
class Rule:
    id: str
    summary: str
    severity: Literal["error", "warning"]
    find: Callable[[Site], Findings]
    required: bool
    """Nothing sensible can be built past it, so it cannot be switched off."""
    conceals: bool
    """The value at fault may be a secret."""


def rule(
    scope: Callable[[Site], Iterable[tuple[*Subject]]],
    *,
    warns: bool = False,
    required: bool = False,
    conceals: bool = False,
) -> Callable[[Callable[[*Subject], Findings]], Rule]:
    def define(test: Callable[[*Subject], Findings]) -> Rule:
        return Rule(
            id=test.__name__.replace("_", "-"),
            summary=" ".join((test.__doc__ or "").split()),
            severity="warning" if warns else "error",
            find=lambda site: (found for subject in scope(site) for found in test(*subject)),
            required=required,
            conceals=conceals,
        )

    return define
