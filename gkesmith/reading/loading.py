"""Many files at once, with the problems of all."""

from argparse import ArgumentParser
from collections.abc import Sequence
from os.path import realpath
from pathlib import Path

from constructs_lib.problems import Problem, Refused
from gkesmith.reading.deployment import Deployment, Reading
from gkesmith.reading.finding import DEFAULT_FOLDER, find, name_problems, orphan_problems
from gkesmith.stacks.kinds import KINDS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help=f"deployment files, or folders of them (default: {DEFAULT_FOLDER}/)",
    )
    parser.add_argument(
        "--kind",
        choices=KINDS,
        metavar="KIND",
        help=f"one of {', '.join(KINDS)} (default: the file's folder, or else a platform spec)",
    )


def load(
    files: Sequence[Path], kind: str | None = None, *, adopted: bool = True
) -> list[Deployment]:
    """The deployments by name. Raises `Refused` with every problem if any is an error."""
    paths = list(files) or [DEFAULT_FOLDER]
    candidates = find(paths, kind) if files or paths[0].is_dir() else []
    readings = [Reading(one, adopted=adopted) for one in candidates]
    manifests = {
        file
        for reading in readings
        for file in reading.manifest_files - {realpath(reading.candidate.file)}
    }
    readings = [one for one in readings if realpath(one.candidate.file) not in manifests]
    problems = [problem for reading in readings for problem in reading.problems]
    problems += name_problems([reading.candidate for reading in readings])
    for path in paths:
        problems += orphan_problems(path, candidates)
        if not readings or (path.is_dir() and not find([path], kind)):
            why = "There is no deployment here."
            fix = f"Add {path}/NAME.yaml or {path}/KIND/NAME.tfvars, or run `gkesmith init`."
            problems.append(Problem("no-deployment", (), None, why, fix, file=str(path)))
    if any(problem.severity == "error" for problem in problems):
        raise Refused(problems)
    return [reading.deployment for reading in readings if reading.deployment]
