"""`gkesmith adopt`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from constructs_lib.problems import Problem, Refused
from gkesmith import reading
from gkesmith.adopt.old_state import read_state
from gkesmith.adopt.report import report
from gkesmith.adopt.takeover import Takeover
from gkesmith.output import CONFIGURATION
from gkesmith.reading import Deployment
from gkesmith.review.values import Json
from gkesmith.stacks.kinds import KINDS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="DEPLOYMENT", help="a deployment file")
    parser.add_argument("--kind", choices=KINDS, metavar="KIND", help="default: the file's folder")
    step = parser.add_mutually_exclusive_group(required=True)
    step.add_argument("--state", type=Path, metavar="FILE", help="the old state; it is only read")
    step.add_argument("--done", action="store_true", help="after the first apply: drop the imports")


def run(arguments: Namespace) -> int:
    if arguments.file.is_dir():
        arguments.parser.error("adopt takes one file")
    [deployment] = reading.load([arguments.file], arguments.kind, adopted=arguments.done)
    if not arguments.done:
        _adopt(deployment, arguments.state)
    elif deployment.adoption:
        finished = deployment.adoption.model_copy(update={"imports": {}, "forget": []})
        finished.write(deployment.adoption_file)
        print(f"Dropped the imports from {deployment.adoption_file}. Keep the file.")
    else:
        arguments.parser.error(f"{arguments.file} has not been adopted; give --state FILE")
    return 0


def _adopt(deployment: Deployment, state: Path) -> None:
    existing = read_state(state)
    for warning in deployment.warnings:
        print(warning, file=sys.stderr)
    takeover = Takeover(deployment, _synthesized(deployment), existing)
    print(*report(takeover), sep="\n", flush=True)
    problems = takeover.problems + _problems_with_place(takeover, state)
    if problems:
        raise Refused(problems)
    if takeover.adoption.passwords:
        takeover.adoption.old_state = os.path.relpath(state)
    takeover.adoption.write(deployment.adoption_file)
    print(
        f"Wrote {deployment.adoption_file}. Commit it with the deployment.",
        f"Next: `gkesmith synth`, then plan and apply in cdktf.out/stacks/{deployment.name}.",
        "The stack starts a state of its own. Never apply or destroy with the old HCL again.",
        sep="\n",
    )
    if takeover.adoption.passwords:
        print(f"Leave {state} where it is until that apply, which reads a password from it.")


def _synthesized(deployment: Deployment) -> Json:
    from gkesmith.synthesis import synthesize  # Starts Node, which bad input should not wait for.

    with TemporaryDirectory() as out:
        synthesize([replace(deployment, secrets={})], Path(out))
        return dict(json.loads(Path(out, "stacks", deployment.name, CONFIGURATION).read_bytes()))


def _problems_with_place(takeover: Takeover, state: Path) -> list[Problem]:
    if state.resolve() == Path(f"terraform.{takeover.deployment.name}.tfstate").resolve():
        why = "This is where the stack keeps its own state, which has to start empty."
    elif takeover.adoption.passwords and not state.is_file():
        why = "The first apply reads a password from this state, so it cannot be a pipe."
    else:
        return []
    fix = "Keep it as old.tfstate instead, and give that file."
    return [Problem("state-place", (), None, why, fix, file=str(state))]
