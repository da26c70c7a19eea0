"""`gkesmith convert`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gkesmith import reading
from gkesmith.shortest_yaml import shortest_yaml
from gkesmith.stacks.kinds import KINDS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a kind's variables")
    parser.add_argument("--kind", choices=KINDS, metavar="KIND", help="default: the file's folder")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: print it)")


def run(arguments: Namespace) -> int:
    if arguments.file.is_dir():
        arguments.parser.error("convert takes one file")
    [deployment] = reading.load([arguments.file], arguments.kind)
    if deployment.kind is None:
        arguments.parser.error(f"{arguments.file} is a platform spec already; or give --kind")
    text = shortest_yaml(deployment.platform)
    if arguments.out:
        with arguments.out.open("x", encoding="utf-8") as stream:
            stream.write(text)
    else:
        print(text, end="")
    notes = [
        *map(str, deployment.warnings),
        f"Keep this as deployments/{deployment.name}.yaml in place of {arguments.file}: "
        "the file's name decides which state is used.",
        *(
            f"A secret was left out. Set TF_VAR_{name} when you deploy."
            for name in deployment.secrets
        ),
    ]
    print(*notes, sep="\n", file=sys.stderr)
    return 0
