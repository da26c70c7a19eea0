"""Install programs from conda-forge into the virtual environment: `toolchain.py GROUP`."""

import asyncio
import subprocess
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve

VENV = Path(sys.prefix)
NODE = "nodejs 22.*"
CDKTF_CLI = "cdktf-cli@0.21.0"
TEST_PACKAGES = (
    "terraform ==1.15.5",
    "opentofu ==1.11.5",
    "etcd ==3.4.16",
    "kubernetes-server ==1.34.3",
    "tflint ==0.62.1",
    "actionlint ==1.7.12",
    "terraform-provider-kubernetes ==2.38.0",
    "terraform-provider-kubectl ==2.1.3",
    "terraform-provider-http ==3.6.0",
    "terraform-provider-random ==3.9.0",
    "terraform-provider-local ==2.9.0",
    "terraform-provider-time ==0.14.0",
)
GOOGLE_PROVIDERS = ("6.49.2", "7.33.0")


def conda_install(folder: str, *packages: str) -> Path:
    prefix = VENV / "toolchain" / folder
    receipt, wanted = prefix / "installed.txt", "\n".join(packages)
    if receipt.exists() and receipt.read_text() == wanted:
        return prefix

    async def solve_and_install() -> None:
        records = await solve(["conda-forge"], packages, virtual_packages=VirtualPackage.detect())
        await install(records, prefix, show_progress=False)

    asyncio.run(solve_and_install())
    receipt.write_text(wanted)
    return prefix


def link(target: Path, name: Path) -> None:
    name.parent.mkdir(parents=True, exist_ok=True)
    if name.resolve() != target.resolve():
        name.unlink(missing_ok=True)
        name.symlink_to(target)


def put_on_path(prefix: Path, *programs: str) -> None:
    for program in programs:
        link(prefix / "bin" / program, VENV / "bin" / program)


def install_synth_tools() -> None:
    prefix = conda_install("node", NODE)
    put_on_path(prefix, "node", "npm")
    npm = [str(VENV / "bin/npm"), "install", "--global", f"--prefix={prefix}", "--loglevel=error"]
    subprocess.run([*npm, CDKTF_CLI], check=True, stdout=subprocess.DEVNULL)
    put_on_path(prefix, "cdktf")


def build_mirror(mirror: Path, *prefixes: Path) -> None:
    """Lay the providers out under the names that Terraform and OpenTofu look for."""
    for prefix in prefixes:
        for provider in prefix.glob("plugins/registry.terraform.io/hashicorp/*"):
            owner = "alekc" if provider.name == "kubectl" else "hashicorp"
            for build in provider.glob("*/*"):
                for registry in ("registry.terraform.io", "registry.opentofu.org"):
                    link(build, mirror / registry / owner / build.relative_to(provider.parent))


def install_test_tools() -> None:
    """Terraform stays off the PATH: only the local cloud's environment may run it."""
    prefix = conda_install("test", *TEST_PACKAGES)
    put_on_path(prefix, "tflint", "actionlint")
    for version in GOOGLE_PROVIDERS:
        google = conda_install(f"google-{version}", f"terraform-provider-google =={version}")
        build_mirror(google / "mirror", prefix, google)


GROUPS = {"synth": install_synth_tools, "test": install_test_tools}

if __name__ == "__main__":
    GROUPS[sys.argv[1]]()
