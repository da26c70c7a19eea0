"""`deployments/adopted/NAME.json`: what adopt found out, for every later synth."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from constructs_lib.problems import Problem, Refused

Address = Annotated[str, Field(pattern=r"^\w+\.[\w-]+$")]
Attribute = Annotated[str, Field(pattern=r"^[a-z]\w*(\.\w+)*$")]
_REDO = "Restore the file from version control, or run `gkesmith adopt` again."


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Kept(_Model):
    """Holds only while the deployment gives `declared`, so that it masks no later edit."""

    declared: Any
    kept: Any
    why: str
    needs: tuple[Address, Attribute] | None = None
    """Another kept value, without which this one would be refused."""


class ExistingAccount(_Model):
    declared: str
    email: str


class Password(_Model):
    """Where in the old state it is."""

    instance: str
    user: str


class Adoption(_Model):
    version: Literal[1]
    project: str
    old_state: str | None = None
    """Only if a password has to be read from it."""
    imports: dict[Address, str] = {}
    forget: list[Address] = []
    accounts: dict[Address, ExistingAccount] = {}
    passwords: dict[Address, Password] = {}
    ignore_changes: dict[Address, list[Attribute]] = {}
    kept: dict[Address, dict[Attribute, Kept]] = {}

    def write(self, file: Path) -> None:
        file.parent.mkdir(exist_ok=True)
        text = json.dumps(self.model_dump(exclude_defaults=True), indent=2, ensure_ascii=False)
        file.write_bytes(f"{text}\n".encode())


def read(file: Path, project: str) -> Adoption:
    try:
        adoption = Adoption.model_validate_json(file.read_bytes())
    except ValidationError as error:
        raise Refused([_broken(file, error)]) from None
    if adoption.project != project:
        why = f"What was adopted is in that project, but the deployment is in `{project}`."
        fix = "Set the deployment's project back, or delete this file to build a new platform."
        path = ("project",)
        raise Refused([Problem("stale-adoption", path, adoption.project, why, fix, file=str(file))])
    return adoption


def _broken(file: Path, error: ValidationError) -> Problem:
    found = min(error.errors(), key=lambda each: each["loc"] != ("version",))
    why, fix = f"This is not what adopt writes: {found['msg']}.", _REDO
    if found["loc"] == ("version",) and isinstance(found["input"], int):
        why, fix = "This gkesmith reads version 1 of the format.", "Upgrade gkesmith."
    value = found["input"] if found["loc"] else None
    return Problem("broken-adoption", found["loc"], value, why, fix, file=str(file))
