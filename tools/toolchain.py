"""Install programs from conda-forge into the virtual environment: `toolchain.py GROUP`."""

import asyncio
import subprocess
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

VENV = Path(sys.prefix)
NODE = "nodejs 22.*"
CDKTF_CLI = "cdktf-cli@0.21.0"


def conda_install(folder: str, *packages: str) -> Path:
    prefix = VENV / "toolchain" / folder

    async def solve_and_install() -> None:
        records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
        await install(records, prefix, show_progress=False)

    asyncio.run(solve_and_install())
    return prefix


def link(target: Path, name: Path) -> None:
    name.parent.mkdir(parents=True, exist_ok=True)
    name.unlink(missing_ok=True)
    name.symlink_to(target)


def put_on_path(prefix: Path, *programs: str) -> None:
    for program in programs:
        link(prefix / "bin" / program, VENV / "bin" / program)


def install_synth_tools() -> None:
    prefix = conda_install("node", NODE)
    put_on_path(prefix, "node", "npm")
    npm = [VENV / "bin/node", VENV / "bin/npm", "install", "--global", "--prefix", prefix]
    subprocess.run([*npm, "--loglevel=error", "--no-fund", CDKTF_CLI], check=True)
    put_on_path(prefix, "cdktf")


GROUPS = {"synth": install_synth_tools}

if __name__ == "__main__":
    GROUPS[sys.argv[1]]()
