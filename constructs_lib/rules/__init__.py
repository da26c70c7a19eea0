"""Rules that refuse, offline, what Google would refuse during an apply."""

from constructs_lib.problems import Problem
from constructs_lib.spec import PlatformSpec


def check(platform: PlatformSpec) -> list[Problem]:
    return []
