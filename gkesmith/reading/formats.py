"""From a file to its tree of values."""

import re
import unicodedata
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from constructs_lib.problems import Problem, Refused
from gkesmith.reading.tree import Node, unreadable

MAX_BYTES = 10_000_000
FORMATS = {".yaml": "yaml", ".yml": "yaml", ".tfvars": "tfvars", ".tfvars.json": "json"}
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_PASTED = re.compile("[\u00a0\u200b\u2018\u2019\u201c\u201d]")


def suffix_of(file: Path) -> str | None:
    return next((suffix for suffix in FORMATS if file.name.lower().endswith(suffix)), None)


def is_yaml(file: Path) -> bool:
    return FORMATS.get(suffix_of(file) or "") == "yaml"


def read(file: Path, problems: list[Problem]) -> Node:
    """Adds the problems that reading can go on after, and raises `Refused` for the others."""
    text = _text_of(file)
    if (suffix := suffix_of(file)) is None:
        why = "The file's name does not tell its format."
        raise unreadable("file-name", None, why, f"End it in one of {', '.join(FORMATS)}.")
    # Imported on demand: the HCL parser would slow the check of a YAML file.
    parse = import_module(f"gkesmith.reading.{FORMATS[suffix]}_format").parse
    try:
        root: Node | None = parse(text, problems)
    except Refused as refusal:
        raise Refused([_with_pasted_sign(one, text) for one in refusal.problems]) from None
    if root is None:
        why = "The file is empty, or holds only comments."
        raise unreadable("empty-file", None, why, "Describe a deployment in it, or delete it.")
    if not isinstance(root.value, dict):
        why = "The file holds a list or plain text, and a deployment is a mapping."
        fix = "Write `key: value` lines in YAML. A file of `key = value` lines ends in `.tfvars`."
        raise unreadable("syntax", root.line, why, fix)
    return root


def _with_pasted_sign(problem: Problem, text: str) -> Problem:
    """Text from a web page or a word processor holds signs that only look right."""
    if problem.rule != "syntax" or not problem.line:
        return problem
    # A parser may notice only on the next line.
    for line, content in enumerate(text.split("\n", problem.line)[: problem.line], 1):
        if line >= problem.line - 1 and (sign := _PASTED.search(content)):
            name = unicodedata.name(sign[0]).lower()
            return replace(problem, fix=f"Retype the {name} on line {line}. {problem.fix}")
    return problem


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > MAX_BYTES:
            why = f"The file is larger than {MAX_BYTES // 1_000_000} MB."
            raise unreadable("file-limit", None, why, "Move manifests to files of their own.")
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        why = f"The file cannot be read: {error.strerror}."
        raise unreadable("file-unreadable", None, why, "Check its path and permissions.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        why = "The file is not UTF-8. It may have been saved as UTF-16 or in a Windows code page."
        raise unreadable("file-encoding", line, why, "Save it as UTF-8.") from None
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        why = f"The file holds the control character U+{ord(control[0]):04X}, so is not UTF-8 text."
        raise unreadable("file-encoding", line, why, "Save it as UTF-8, without that character.")
    return text
