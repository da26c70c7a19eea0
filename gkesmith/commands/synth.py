"""`gkesmith synth`, which is also what a project's `main.py` runs."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from constructs_lib.runtime import node

# Node loads CDKTF while Python imports the rest and reads the input. If Node is missing,
# that is reported once it is needed.
with suppress(node.NodeError):
    if node.is_ours_to_start():
        node.start()

from gkesmith import reading


def configure(parser: ArgumentParser) -> None:
    reading.add_arguments(parser)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path(os.environ.get("CDKTF_OUTDIR", "cdktf.out")),
        metavar="DIR",
        help="the output folder (default: cdktf.out)",
    )


def run(arguments: Namespace) -> int:
    if os.environ.get("SYNTH_HCL_OUTPUT") in ("1", "true"):
        arguments.parser.error("CDKTF's HCL output loses settings. Leave out --hcl.")
    builders = getattr(arguments, "builders", ())
    files = arguments.files
    python_only = builders and not files and not Path("deployments").exists()
    deployments = [] if python_only else reading.load(files, arguments.kind)
    for deployment in deployments:
        for warning in deployment.warnings:
            print(warning, file=sys.stderr)
    from gkesmith.synthesis import synthesize

    synthesize(deployments, arguments.out, () if files else builders, keep_others=bool(files))
    return 0
