"""The CDKTF app of a project."""

import sys
from collections.abc import Callable
from typing import Any

from gkesmith import cli


def main(*builders: Callable[[Any], object]) -> int:
    """Synthesize `deployments/`, and the stacks that each builder adds to the `cdktf.App`."""
    return cli.run_process(["synth", *sys.argv[1:]], builders=builders)
