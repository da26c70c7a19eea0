import json
from functools import cache
from pathlib import Path

import pytest

from gkesmith import cli, reading
from gkesmith.adopt.old_state import read_state
from gkesmith.adopt.takeover import Takeover
from tests.adopt.originals import CASES, resources_of, state_of

PRIVATE, NFS = "private-cluster/ha-postgres", "private-cluster/defaults"
GPU, MULTI, PUBLIC = "gpu-cluster/simple", "multi-cluster/defaults", "public-cluster/defaults"
RECORD = Path("deployments/adopted/site.json")
STACK = Path("cdktf.out/stacks/site")


def kind_of(case):
    return "gpu-cluster-mega" if "/mega" in case else case.partition("/")[0]


@pytest.fixture(scope="session")
def synthesized(tmp_path_factory):
    """A case's deployment and Terraform JSON, made once."""

    @cache
    def make(case):
        from gkesmith.synthesis import synthesize

        [deployment] = reading.load([CASES / case / "input.tfvars"], kind_of(case))
        out = tmp_path_factory.mktemp("out")
        synthesize([deployment], out)
        return deployment, json.loads((out / "stacks/input/cdk.tf.json").read_text())

    return make


@pytest.fixture
def take_over(synthesized, tmp_path):
    """Match a case to its old resources, once `edit` has changed those."""

    def run(case, edit=None):
        resources = resources_of(case)
        if edit:
            edit(resources)
        (tmp_path / "old").write_text(state_of(resources))
        return Takeover(*synthesized(case), read_state(tmp_path / "old"))

    return run


class Project:
    """A user's folder, with one case as the deployment `site` and its state as `old.tfstate`."""

    def __init__(self, case):
        self.file = Path("deployments", kind_of(case), "site.tfvars")
        self.file.parent.mkdir(parents=True)
        self.file.write_text((CASES / case / "input.tfvars").read_text())
        self.state = Path("old.tfstate")
        self.state.write_text(state_of(resources_of(case)))

    def adopt(self):
        return cli.main(["adopt", str(self.file), "--state", str(self.state)])

    def synth(self, out="cdktf.out"):
        assert cli.main(["synth", "--out", out]) == 0
        return json.loads(Path(out, "stacks/site/cdk.tf.json").read_text())

    def add(self, line):
        self.file.write_text(f"{self.file.read_text()}\n{line}\n")

    def replace(self, old, new):
        assert old in self.file.read_text()
        self.file.write_text(self.file.read_text().replace(old, new))

    def convert(self):
        assert cli.main(["convert", str(self.file), "--out", "deployments/site.yaml"]) == 0
        self.file.unlink()
        self.file = Path("deployments/site.yaml")


@pytest.fixture
def project_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project
