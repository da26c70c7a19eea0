import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from gkesmith.cli import main
from tests.conftest import OFFLINE_CLI, ROOT


def run(*command, cwd, **environment):
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        text=True,
        capture_output=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit_all(folder):
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm.", cwd=folder)


def test_a_file_in_the_way_stops_everything(tmp_path, capsys):
    (tmp_path / ".gitignore").write_text("mine")
    assert main(["init", str(tmp_path)]) == 1
    assert ".gitignore" in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_git_ignores_state_and_secrets_but_keeps_the_lock_file(tmp_path):
    assert main(["init", str(tmp_path)]) == main(["init", str(tmp_path)]) == 0
    stack = tmp_path / "cdktf.out/stacks/platform"
    (stack / ".terraform").mkdir(parents=True)
    secret = [tmp_path / "terraform.platform.tfstate", tmp_path / "a-gke-kubeconfig.conf"]
    secret += [
        stack / "gkesmith-secrets.auto.tfvars.json",
        stack / "a.tfplan",
        stack / ".terraform/a",
    ]
    for file in [*secret, stack / ".terraform.lock.hcl"]:
        file.touch()
    commit_all(tmp_path)
    tracked = {tmp_path / name for name in run("git", "ls-files", cwd=tmp_path).splitlines()}
    assert stack / ".terraform.lock.hcl" in tracked and tracked.isdisjoint(secret)


def environment_with(requirement, folder):
    """gkesmith really installed, beside this environment's copies of its large dependencies."""
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder.parent)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "-q", "--no-deps", "--ignore-installed", *requirement]
    run(folder / "bin/python", "-m", "pip", *install, cwd=folder.parent)
    return {
        "PATH": os.pathsep.join([str(folder / "bin"), str(Path(sys.executable).parent), os.defpath])
    }


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_starts_a_project_that_works(tmp_path, origin):
    source, project = tmp_path / "source", tmp_path / "project"
    for name in ("gkesmith", "constructs_lib"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "requirements.txt", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    commit_all(source)
    requirement = [f"git+{source.as_uri()}"]
    if origin == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ".", cwd=source)
        requirement = list(source.glob("*.whl"))
    run(
        "gkesmith",
        "init",
        project,
        cwd=tmp_path,
        **environment_with(requirement, tmp_path / "first"),
    )

    (project / "stacks").mkdir()
    (project / "stacks/__init__.py").write_text("raise RuntimeError('not ours')")
    path = environment_with(["-r", "requirements.txt"], project / ".venv")
    assert len(list((project / ".venv").glob("lib/*/site-packages/*/py.typed"))) == 2
    commit_all(project)
    run("python3", "main.py", cwd=project, **path)
    run("cdktf", "synth", cwd=project, **OFFLINE_CLI, **path)
    run("gkesmith", "check", cwd=project, **path)
    deployment = project / "deployments/platform.yaml"
    deployment.write_text(deployment.read_text().replace("e2-standard-4", "e2-standard-8"))
    assert "e2-standard-8" in run("gkesmith", "review", "--base", "HEAD", cwd=project, **path)
