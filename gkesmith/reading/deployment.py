"""One file, from its text to a checked platform spec."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from os.path import realpath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from constructs_lib import rules
from constructs_lib.problems import Problem, Refused
from constructs_lib.spec import PlatformSpec
from gkesmith.reading import formats
from gkesmith.reading.finding import Candidate, adoption_file
from gkesmith.reading.placing import Source, first_causes
from gkesmith.reading.text_problems import text_problems
from gkesmith.reading.validation import validate
from gkesmith.stacks.kinds import model_of
from gkesmith.stacks.kinds.base import Translation

if TYPE_CHECKING:
    from gkesmith.adopt.record import Adoption

# These judge one value, so they hold even if other values of the file are invalid.
SELF_CONTAINED_RULES = {
    *("project-id", "state-bucket", "api-name", "role", "cloud-name", "cloud-label", "location"),
    *("cidr", "port", "node-label", "taint", "machine-shape", "time-of-day", "postgres-version"),
    *("url", "checksum", "git-url", "credentials-in-url", "manifest-file", "secret-in-manifest"),
    *("kubernetes-name", "job-image", "env-name", "ssh-key", "login", "disabled-rule"),
}


@dataclass(frozen=True)
class Deployment:
    name: str
    """The stack's name."""
    file: Path
    kind: str | None
    platform: PlatformSpec
    locate: Callable[[Problem], Problem] = field(repr=False, compare=False)
    """Gives a problem that only synthesis finds its place in the file."""
    secrets: dict[str, str] = field(default_factory=dict, repr=False)
    """Values for sensitive Terraform variables."""
    warnings: list[Problem] = field(default_factory=list)
    adoption: "Adoption | None" = None
    states: Callable[[tuple[str, ...]], bool] = field(default=lambda _: False, compare=False)
    """Whether the file itself sets this field of the platform spec."""

    @property
    def adoption_file(self) -> Path:
        return adoption_file(self.file, self.name)


class Reading:
    """What came of one file: a deployment, or else at least one error."""

    def __init__(self, candidate: Candidate, *, adopted: bool = True) -> None:
        self.candidate = candidate
        self.problems: list[Problem] = []
        self.manifest_files: set[str] = set()
        self.deployment: Deployment | None = None
        self._lost_values = False
        self._adopted = adopted
        try:
            self._read()
        except Refused as refusal:
            self._settle([*self.problems, *refusal.problems])

    def _settle(self, problems: list[Problem]) -> None:
        self.problems = [replace(problem, file=str(self.candidate.file)) for problem in problems]

    def _read(self) -> None:
        name, file, kind = self.candidate.name, self.candidate.file, self.candidate.kind
        if file.exists() and formats.suffix_of(file):
            self.candidate.require_kind()
        root = formats.read(file, self.problems)
        source = Source(root, model_of(kind) if kind else PlatformSpec)
        suspect = [source.place(problem) for problem in text_problems(root)]
        self._lost_values = bool(suspect)
        translation = self._translate(source)
        platform = self._validate(translation, source) if translation.platform else None
        own = [source.place(problem) for problem in translation.problems]
        found = rules.check(platform) if platform else []
        found = [source.trace(problem, translation.origins) for problem in found]
        if self.problems or suspect:
            own, found = self._certain(own, source), self._certain(found, source)
        self._settle(source.collapsed(first_causes(suspect, self.problems, own, found)))
        if platform and all(problem.severity == "warning" for problem in self.problems):

            def locate(problem: Problem) -> Problem:
                return replace(source.trace(problem, translation.origins), file=str(file))

            def states(path: tuple[str, ...]) -> bool:
                return source.has(translation.origins.get(path, path))

            secrets, adoption = translation.secrets, self._adoption(platform)
            self.deployment = Deployment(
                name, file, kind, platform, locate, secrets, self.problems, adoption, states
            )

    def _adoption(self, platform: PlatformSpec) -> "Adoption | None":
        file = adoption_file(self.candidate.file, self.candidate.name)
        if not (self._adopted and file.exists()):
            return None
        from gkesmith.adopt import record  # Few deployments need it.

        try:
            return record.read(file, platform.project)
        except Refused as refusal:
            self.problems += refusal.problems
            return None

    def _translate(self, source: Source) -> Translation:
        folder, data = self.candidate.file.parent, source.root.plain()
        if not self.candidate.kind:
            if data.get("name") is None:
                data["name"] = self.candidate.name.lower().replace("_", "-").replace(".", "-")
            return Translation(folder, data)
        variables = validate(model_of(self.candidate.kind), data)
        self.problems += map(source.place, variables.problems)
        self._lost_values |= variables.lost_values
        if not variables.value:
            return Translation(folder)
        translation, off = variables.value.translate(folder), variables.value.disabled_rules
        translation.problems = [one for one in translation.problems if one.rule not in off]
        return translation

    def _validate(self, translation: Translation, source: Source) -> PlatformSpec | None:
        for manifest in _manifests_with_files(translation.platform):
            if not manifest["file"].startswith("~"):
                manifest["file"] = str(translation.folder / manifest["file"])
            self.manifest_files.add(realpath(manifest["file"]))
        platform = validate(PlatformSpec, translation.platform)
        self.problems += [source.trace(one, translation.origins) for one in platform.problems]
        self._lost_values |= platform.lost_values
        return platform.value

    def _certain(self, problems: list[Problem], source: Source) -> list[Problem]:
        """In a file with invalid parts, the errors that are no mere result of those."""
        return [
            problem
            for problem in problems
            if problem.severity == "error"
            and source.has(problem.path)
            and (problem.rule in SELF_CONTAINED_RULES or not self._lost_values)
        ]


def _manifests_with_files(data: Any) -> list[dict[str, Any]]:
    """From raw data, so that an invalid deployment's manifests do not count as deployments."""

    def entries(parent: Any, section: str) -> list[dict[str, Any]]:
        found = parent.get(section)
        members = found.values() if isinstance(found, dict) else ()
        return [member for member in members if isinstance(member, dict)]

    clusters = entries(data, "clusters") + entries(data, "existing_clusters")
    manifests = [one for cluster in clusters for one in entries(cluster, "manifests")]
    return [one for one in manifests if isinstance(one.get("file"), str) and one["file"]]
