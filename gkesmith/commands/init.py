"""`gkesmith init`."""

from argparse import ArgumentParser, Namespace
from importlib.resources import files
from pathlib import Path

from constructs_lib.problems import Problem, Refused
from gkesmith.requirement import pinned_requirement

_TEMPLATES = {
    "cdktf.json": "cdktf.json",
    "main.py": "main.py",
    "deployments/platform.yaml": "platform.yaml",
    ".gitignore": "gitignore",
    ".github/workflows/review.yml": "review.yml",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="created if it is missing")


def run(arguments: Namespace) -> int:
    templates = files("gkesmith") / "templates"
    contents = {name: (templates / source).read_bytes() for name, source in _TEMPLATES.items()}
    wanted = {
        arguments.folder / name: data for name, data in (contents | pinned_requirement()).items()
    }
    missing = {file: data for file, data in wanted.items() if not file.exists()}
    why = "This file exists with other content, so nothing was written."
    fix = "Run `gkesmith init` on an empty folder, and merge its files into yours."
    if conflicts := [
        Problem("file-exists", (), None, why, fix, file=str(file))
        for file, data in wanted.items()
        if file not in missing and file.read_bytes() != data
    ]:
        raise Refused(conflicts)
    for file, data in missing.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as stream:
            stream.write(data)
        print(f"wrote {file}")
    print(
        f"Next: edit {arguments.folder / 'deployments/platform.yaml'}, then run `gkesmith check`."
    )
    return 0
