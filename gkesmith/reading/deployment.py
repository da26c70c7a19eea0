"""One file, from its text to a checked platform spec."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from constructs_lib import rules
from constructs_lib.problems import Problem, Refused
from constructs_lib.spec import PlatformSpec
from gkesmith.reading import formats
from gkesmith.reading.finding import Candidate
from gkesmith.reading.placing import Source, collapsed
from gkesmith.reading.text_problems import text_problems
from gkesmith.reading.type_problems import type_problems
from gkesmith.stacks.kinds import model_of
from gkesmith.stacks.kinds.base import Translation

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Deployment:
    name: str
    """The stack's name."""
    file: Path
    kind: str | None
    platform: PlatformSpec
    secrets: dict[str, str] = field(default_factory=dict, repr=False)
    """Values for sensitive Terraform variables."""
    warnings: list[Problem] = field(default_factory=list)


@dataclass
class Reading:
    """What came of one file. Without errors among its problems, it has a deployment."""

    candidate: Candidate
    problems: list[Problem] = field(default_factory=list)
    manifest_files: set[Path] = field(default_factory=set)
    deployment: Deployment | None = None


def read(candidate: Candidate) -> Reading:
    reading = Reading(candidate)
    translation, platform = Translation(candidate.file.parent), None
    try:
        if candidate.file.exists() and formats.suffix_of(candidate.file):
            candidate.require_kind()
        translation, platform = _interpret(reading)
    except Refused as refusal:
        reading.problems += refusal.problems
    file = str(candidate.file)
    reading.problems = [replace(problem, file=file) for problem in collapsed(reading.problems)]
    if platform:
        reading.deployment = Deployment(
            candidate.name,
            candidate.file,
            candidate.kind,
            platform,
            translation.secrets,
            reading.problems,
        )
    return reading


def _interpret(reading: Reading) -> tuple[Translation, PlatformSpec | None]:
    candidate, problems = reading.candidate, reading.problems
    folder = candidate.file.parent
    root = formats.read(candidate.file, problems)
    source = Source(root, model_of(candidate.kind) if candidate.kind else PlatformSpec)
    problems += map(source.place, text_problems(root))
    data = root.plain()
    if candidate.kind:
        variables, wrong = _validated(model_of(candidate.kind), data)
        problems += map(source.place, wrong)
        if variables is None:
            return Translation(folder), None
        translation = variables.translate(folder)
        off = variables.disabled_rules
        problems += [source.place(one) for one in translation.problems if one.rule not in off]
    else:
        if data.get("name") is None:
            data["name"] = candidate.name.lower().replace("_", "-").replace(".", "-")
        translation = Translation(folder, data)
    for manifest in _manifests(translation.platform):
        manifest["file"] = str(folder / Path(manifest["file"]).expanduser())
        reading.manifest_files.add(Path(manifest["file"]).resolve())
    platform, found = _validated(PlatformSpec, translation.platform)
    if platform:
        found = rules.check(platform)
    if candidate.kind:
        problems += [source.trace(problem, translation.origins) for problem in found]
    else:
        problems += map(source.place, found)
    return translation, platform


def _manifests(data: Any) -> list[dict[str, Any]]:
    def entries(parent: Any, section: str) -> list[Any]:
        found = parent.get(section) if isinstance(parent, dict) else None
        return list(found.values()) if isinstance(found, dict) else []

    clusters = entries(data, "clusters") + entries(data, "existing_clusters")
    manifests = [one for cluster in clusters for one in entries(cluster, "manifests")]
    return [one for one in manifests if isinstance(one, dict) and isinstance(one.get("file"), str)]


def _validated(model: type[Model], data: Any) -> tuple[Model | None, list[Problem]]:
    try:
        return model.model_validate(data), []
    except ValidationError as failure:
        return None, type_problems(model, data, failure)
