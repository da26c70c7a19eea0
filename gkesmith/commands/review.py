"""`gkesmith review`"""

import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gkesmith.review.output import CannotReview, read_output
from gkesmith.review.render import RENDERERS
from gkesmith.review.report import Report, compare
from gkesmith.review.wording import code

DESTROYS_DATA = 3
_ACCEPTANCE = re.compile(r"^[ \t]*Accept-loss:[ \t]*`?([^`\r\n]+?)`?[ \t]*$", re.I | re.M)
_HIDDEN_TEXT = re.compile(r"<!--.*?(-->|\Z)", re.S)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("base_dir", nargs="?", type=Path, metavar="BASE_DIR", help="the old output")
    parser.add_argument("head_dir", nargs="?", type=Path, metavar="HEAD_DIR", help="the new output")
    parser.add_argument(
        "--base", metavar="GIT_REF", help="synthesize this commit and the working tree instead"
    )
    parser.add_argument("--format", choices=RENDERERS, default="terminal")
    parser.add_argument(
        "--accept-loss",
        action="append",
        default=[],
        metavar="ADDRESS",
        help="a loss that is meant, as the report names it; repeat for each",
    )
    parser.add_argument(
        "--accept-from",
        type=Path,
        metavar="FILE",
        help="a text with `Accept-loss: ADDRESS` lines, such as a pull request's description",
    )


def _report(arguments: Namespace) -> Report:
    if arguments.base is None and arguments.head_dir:
        return compare(read_output(arguments.base_dir), read_output(arguments.head_dir))
    if arguments.base is None or arguments.base_dir:
        arguments.parser.error("give either BASE_DIR and HEAD_DIR, or --base GIT_REF")
    from gkesmith.review.checkout import compare_with_commit  # Its imports would slow the other.

    return compare_with_commit(arguments.base, Path.cwd().resolve())


def run(arguments: Namespace) -> int:
    accepted = list(arguments.accept_loss)
    if arguments.accept_from:
        # What a reviewer cannot see in the description accepts nothing.
        text = _HIDDEN_TEXT.sub("", arguments.accept_from.read_text("utf-8", errors="replace"))
        accepted += _ACCEPTANCE.findall(text)
    try:
        report = _report(arguments)
    except CannotReview as problem:
        print(f"error: {problem}", file=sys.stderr)
        return 1
    for address in report.accept(accepted):
        print(f"warning: {code(address)} does not name exactly one loss", file=sys.stderr)
    print(RENDERERS[arguments.format](report))
    return DESTROYS_DATA if report.unaccepted else 0
