"""Which files are deployments, and the kind and stack name of each."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from constructs_lib.problems import Problem
from gkesmith.reading.formats import is_yaml, suffix_of
from gkesmith.reading.tree import unreadable
from gkesmith.stacks.kinds import KINDS

DEFAULT_FOLDER = Path("deployments")
ADOPTED = "adopted"
_STACK_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,98}[A-Za-z0-9])?")


@dataclass(frozen=True)
class Candidate:
    file: Path
    kind: str | None
    in_subfolder: bool = False

    @property
    def name(self) -> str:
        stem = self.file.name[: len(self.file.name) - len(suffix_of(self.file) or "")]
        return stem.removesuffix(".auto")

    def require_kind(self) -> None:
        """Only a YAML file outside any subfolder can do without a kind."""
        if self.kind or (is_yaml(self.file) and not self.in_subfolder):
            return
        folder = _folder_name(self.file)
        near = get_close_matches(folder.lower(), KINDS, n=1)
        kinds = f"The nearest is `{near[0]}`." if near else f"The kinds are {', '.join(KINDS)}."
        if self.in_subfolder:
            why = f"The folder `{folder}` is not named after a kind."
            fix = f"Rename it. {kinds} Platform specs go in the folder above, and Kubernetes "
            raise unreadable("unknown-kind", None, why, fix + "files in `manifests/`.")
        why = "A tfvars file holds the variables of one kind, and this file's folder names none."
        fix = f"Move it to `deployments/KIND/`, or pass `--kind KIND`. {kinds}"
        raise unreadable("unknown-kind", None, why, fix)


def find(paths: Sequence[Path], kind: str | None) -> list[Candidate]:
    found = {}
    for path in paths:
        is_folder = path.is_dir()
        for file in _files_under(path) if is_folder else [path]:
            folder = _folder_name(file)
            its_kind = kind or (folder if folder in KINDS else None)
            found[file.absolute()] = Candidate(file, its_kind, is_folder and file.parent != path)
    return sorted(found.values(), key=lambda candidate: (candidate.name, candidate.file))


def name_problems(candidates: list[Candidate]) -> Iterator[Problem]:
    taken: dict[str, Path] = {}
    for candidate in candidates:
        name, file = candidate.name, candidate.file
        if suffix_of(file) and not _STACK_NAME.fullmatch(name):
            why = f"The file's name gives the stack name `{name}`, which cannot name a stack."
            fix = "Rename it: up to 100 of A-Z, a-z and 0-9, with `-`, `_` or `.` in between."
            yield Problem("stack-name", (), None, why, fix, file=str(file))
        # Folders that differ only in case are one folder on macOS and Windows.
        if (first := taken.setdefault(name.lower(), file)) != file:
            why = f"This file and {first} both give the stack name `{name}`, so would share state."
            yield Problem("duplicate-stack", (), None, why, "Rename one of them.", file=str(file))


def adoption_file(file: Path, name: str) -> Path:
    """The same for `KIND/NAME.tfvars` as for the `NAME.yaml` that it is converted to."""
    above = [".."] if _folder_name(file) in KINDS else []
    return Path(os.path.normpath(file.parent.joinpath(*above, ADOPTED, f"{name}.json")))


def orphan_problems(folder: Path, candidates: list[Candidate]) -> Iterator[Problem]:
    """A deployment that has left its adoption behind would replace what it had adopted."""
    claimed = {adoption_file(one.file, one.name).resolve() for one in candidates}
    for file in sorted(folder.glob(f"**/{ADOPTED}/*.json")):
        if file.resolve() not in claimed:
            why = f"There is no deployment `{file.stem}` beside this folder."
            fix = "Give the deployment its old name and place, or delete this file if it is gone."
            yield Problem("stale-adoption", (), None, why, fix, file=str(file))


def _folder_name(file: Path) -> str:
    return Path(os.path.normpath(file.absolute())).parent.name


def _files_under(folder: Path, *, is_top: bool = True) -> Iterator[Path]:
    for entry in folder.iterdir():
        if entry.name.startswith(".") or entry.name in (ADOPTED, is_top and "manifests"):
            continue
        if entry.is_dir():
            yield from _files_under(entry, is_top=False)
        elif suffix_of(entry):
            yield entry
