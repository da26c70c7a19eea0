"""`gkesmith check`: every problem of every deployment, offline."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from io import TextIOWrapper

from constructs_lib.problems import Problem, Refused
from constructs_lib.rules.demand import summary
from gkesmith.reading import Deployment, add_arguments, load


def configure(parser: ArgumentParser) -> None:
    add_arguments(parser)
    parser.add_argument(
        "--format",
        choices=_FORMATS,
        default="text",
        help="`github` annotates a pull request from GitHub Actions (default: text)",
    )


def run(arguments: Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper):  # A pipe on Windows cannot take every character.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        deployments = load(arguments.files, arguments.kind)
        problems = [warning for deployment in deployments for warning in deployment.warnings]
    except Refused as refusal:
        deployments, problems = [], refusal.problems
    _FORMATS[arguments.format](deployments, problems)
    return 0 if deployments else 1


def _summary(deployment: Deployment) -> list[str]:
    lines = summary(deployment.platform)
    if deployment.platform.overrides:
        lines.append("Not checked: `overrides`. Synth refuses an address that the stack lacks.")
    if not deployment.platform.state_bucket:
        lines.append("State is a local file. To share it with a team or CI, set `state_bucket`.")
    return lines


def _print_text(deployments: list[Deployment], problems: list[Problem]) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)
    if errors := sum(problem.severity == "error" for problem in problems):
        print(f"{errors} error{'s' if errors > 1 else ''}.", file=sys.stderr)
    for deployment in deployments:
        print(f"{deployment.file}: ok", *_summary(deployment), sep="\n  ")


def _print_json(deployments: list[Deployment], problems: list[Problem]) -> None:
    report = {
        "ok": bool(deployments),
        "problems": [problem.as_data() for problem in problems],
        "deployments": [
            {"name": one.name, "file": str(one.file), "kind": one.kind, "summary": _summary(one)}
            for one in deployments
        ],
    }
    print(json.dumps(report, indent=2))


def _print_github(deployments: list[Deployment], problems: list[Problem]) -> None:
    for problem in problems:
        place = {"file": problem.file, "line": problem.line, "title": problem.rule}
        properties = ",".join(
            f"{name}={_escaped(str(value), ':,')}" for name, value in place.items() if value
        )
        lines = filter(None, (problem.subject, problem.why, f"Fix: {problem.fix}"))
        message = _escaped("\n".join(lines))
        print(f"::{problem.severity} {properties}::{message}")
    _print_text(deployments, [])


def _escaped(text: str, also: str = "") -> str:
    return text.translate({ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n" + also})


_FORMATS: dict[str, Callable[[list[Deployment], list[Problem]], None]] = {
    "text": _print_text,
    "json": _print_json,
    "github": _print_github,
}
