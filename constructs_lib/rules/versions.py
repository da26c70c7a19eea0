"""GKE versions, which may leave out their last parts."""

import re

from constructs_lib.rules.syntax import fits

GKE_VERSION = r"1\.\d{1,3}(\.\d{1,3}(-gke\.\d{1,9})?)?"


def numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def is_below(version: str | None, floor: str) -> bool | None:
    """None if no version is pinned. A short one means its newest patch, so a tie is not below."""
    if not version or not fits(GKE_VERSION, version):
        return None
    given = numbers(version)
    return given < numbers(floor)[: len(given)]
