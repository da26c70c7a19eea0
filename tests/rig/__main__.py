"""Run a command against the local cloud, and return its exit status."""

import argparse
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from .cloud import local_cloud

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def json_file(name):
    try:
        return json.loads(Path(name).read_text())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {name}: {error}") from error


def on_ending_signals(handler):
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda number, frame: handler(number))


def run(command, env):
    try:
        # In a group of its own, so that a signal reaches all that the command started.
        process = subprocess.Popen(command, env=env, start_new_session=True)
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127

    def signal_group(number):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, number)

    on_ending_signals(signal_group)
    status = process.wait()
    signal_group(signal.SIGKILL)
    return status if status >= 0 else 128 - status


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.rig", description=__doc__)
    parser.add_argument(
        "--existing",
        type=json_file,
        metavar="FILE",
        help="API objects that exist beforehand, by path",
    )
    parser.add_argument("command", nargs="+", metavar="COMMAND")
    arguments = parser.parse_args()
    on_ending_signals(lambda number: sys.exit(128 + number))
    with local_cloud(arguments.existing) as cloud:
        return run(arguments.command, cloud.env)


if __name__ == "__main__":
    sys.exit(main())
