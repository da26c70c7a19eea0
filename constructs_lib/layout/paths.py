"""Local files that Terraform reads or writes."""

from pathlib import PurePosixPath

from constructs_lib.text import quoted


def from_project_folder(path: str) -> str:
    """A path as Terraform sees it from `OUT/stacks/NAME`, alike on every machine."""
    return path if path.startswith("~") else str(PurePosixPath("../../..") / path)


def path_expression(path: str) -> str:
    return f"pathexpand({quoted(from_project_folder(path))})"
