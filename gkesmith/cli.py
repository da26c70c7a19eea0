"""The `gkesmith` command."""

import argparse
import gc
import os
import sys
from importlib import import_module

from constructs_lib.problems import Refused

COMMANDS = {
    "synth": "write the Terraform JSON of deployments",
    "check": "report every problem in deployments, offline",
    "review": "show what a change destroys",
    "convert": "turn a kind's variables into a platform spec",
    "adopt": "take over the state of a platform that a source's HCL built",
    "init": "start a project of your own",
    "schema": "print the JSON Schema of a deployment file",
}


def main(argv: list[str] | None = None, **defaults: object) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(
        prog="gkesmith",
        description="Generate Terraform for GKE platforms.",
        epilog="Exit status: 0 fine, 1 problems in the input, 2 wrong usage, "
        "3 the change destroys data.",
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:  # The others' imports would only slow this one.
            module = import_module(f"gkesmith.commands.{name}")
            module.configure(command)
            command.set_defaults(run=module.run, parser=command, **defaults)
    arguments = parser.parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except Refused as refusal:
        print(refusal, file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"error: {error}", file=sys.stderr)
    return 1


def run_process(argv: list[str] | None = None, **defaults: object) -> int:
    """`main`, for a process that does nothing else."""
    # Nearly all that it allocates is classes, which no collection would free.
    gc.set_threshold(1_000_000)
    status = main(argv, **defaults)
    gc.freeze()
    return status
