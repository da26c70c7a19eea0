"""Synthesizes a commit and the working tree side by side, writing to neither tree nor index."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from gkesmith.review.findings import Finding, Group
from gkesmith.review.output import CannotReview, Stack, read_output
from gkesmith.review.report import Report, compare

PINS = "requirements.txt"
NO_DEPLOYMENT = "deployments: error [no-deployment]"


def _git(folder: Path, *arguments: str, **variables: str) -> str:
    command = ["git", "-C", str(folder), *arguments]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    if result.returncode:
        raise CannotReview(f"`git {' '.join(arguments)}` failed:\n  {result.stderr.strip()}")
    return result.stdout.removesuffix("\n")


def _export(project: Path, ref: str, scratch: Path) -> Path:
    """The whole commit, since the app may read files outside its folder. Returns that folder."""
    top = Path(_git(project, "rev-parse", "--show-toplevel"))
    try:
        commit = _git(top, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    except CannotReview as error:
        raise CannotReview(f"{ref} names no commit.\n  Fix: check it, or fetch it.") from error
    # `git archive` would leave out what is marked `export-ignore`.
    index, tree = str(scratch / "index"), scratch / "tree"
    whole = ("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false")
    _git(top, *whole, "read-tree", commit, GIT_INDEX_FILE=index)
    _git(top, *whole, "checkout-index", "--all", f"--prefix={tree}/", GIT_INDEX_FILE=index)
    return tree / project.relative_to(top.resolve())


def _synthesize(side: str, folder: Path, out: Path, project: Path) -> dict[str, Stack]:
    try:
        settings = json.loads((folder / "cdktf.json").read_bytes())
        app, usual_out = str(settings["app"]), settings.get("output", "cdktf.out")
    except (ValueError, LookupError, TypeError) as error:
        raise CannotReview(f"The cdktf.json of {side} is not JSON that names an app.") from error
    python = shlex.quote(sys.executable)
    variables = {
        "CDKTF_OUTDIR": str(out),
        "CDKTF_CONTEXT_JSON": json.dumps(settings.get("context", {})),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    result = subprocess.run(
        re.sub(r"^\S*\bpython[\d.]*(?=\s)", lambda _: python, app),
        shell=True,  # As the CDKTF CLI runs it.
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode and NO_DEPLOYMENT in result.stderr:
        return {}
    if result.returncode:
        raise CannotReview(f"`{app}` failed on {side}:\n{result.stdout}{result.stderr}".rstrip())
    return read_output(out, {str(out): str(project / usual_out), str(folder): str(project)})


def compare_with_commit(ref: str, project: Path) -> Report:
    if not (project / "cdktf.json").is_file():
        raise CannotReview(
            f"{project} has no cdktf.json.\n  Fix: run this in the project's folder."
        )
    with TemporaryDirectory(prefix="gkesmith-") as name, ThreadPoolExecutor() as pool:
        scratch = Path(name).resolve()
        old = _export(project, ref, scratch)
        head = pool.submit(_synthesize, "the working tree", project, scratch / "head", project)
        has_base = (old / "cdktf.json").is_file()
        base = _synthesize(ref, old, scratch / "base", project) if has_base else {}
        report = compare(base, head.result())
        if base and _pins(old) != _pins(project):
            summary = (
                "changes; cannot tell what that does, as both sides ran with what is installed"
            )
            report.findings.append(Finding(Group.UNKNOWN, "", summary, stack=PINS))
    return report


def _pins(project: Path) -> bytes:
    return (project / PINS).read_bytes() if (project / PINS).is_file() else b""
