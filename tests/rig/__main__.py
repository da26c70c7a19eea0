"""Run a command against the local cloud, and return its exit status."""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from .cloud import local_cloud

ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def json_file(name):
    try:
        return json.loads(Path(name).read_text())
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {name}: {error}") from error


def hold_signals():
    """Signals are kept for the command, so that none cuts the start or the clean-up short."""
    held = []
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda number, frame: held.append(number))
    return held


def run(command, env, signals):
    try:
        # In a group of its own, so that a signal reaches all that the command started.
        process = subprocess.Popen(command, env=env, start_new_session=True)
    except OSError as error:
        print(f"Cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127

    def signal_group(number):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, number)

    while (status := process.poll()) is None:
        if signals:
            signal_group(signals.pop(0))
        time.sleep(0.05)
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
    signals = hold_signals()
    with local_cloud(arguments.existing) as cloud:
        return run(arguments.command, cloud.env, signals)


if __name__ == "__main__":
    sys.exit(main())
