"""`gkesmith schema`: completion and hints for editors."""

import json
from argparse import ArgumentParser, Namespace

from gkesmith.reading.json_schema import json_schema
from gkesmith.stacks.kinds import KINDS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--kind",
        choices=KINDS,
        metavar="KIND",
        help=f"one of {', '.join(KINDS)} (default: the platform spec)",
    )


def run(arguments: Namespace) -> int:
    print(json.dumps(json_schema(arguments.kind), indent=2))
    return 0
