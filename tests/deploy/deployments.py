"""The examples and reference cases, and a user's folder in which to deploy one."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
import yaml

from gkesmith import reading
from tests.conftest import EXAMPLES, ROOT

DEFAULTS = {"project": "acme-prod", "region": "us-central1", "name": "demo"}
OFFICE = ["203.0.113.0/24"]
EXISTING_CLUSTER = "projects/acme-prod/locations/us-west1/clusters/edge"
GIT_LOGIN = {"TF_VAR_main_git_username": "robot", "TF_VAR_main_git_token": "example-only"}


@dataclass(frozen=True)
class Input:
    id: str
    file: Path
    kind: str | None

    def load(self):
        (deployment,) = reading.load([self.file], self.kind)
        return deployment

    def synthesize(self, folder, extra_line=""):
        """The stack's folder, for a copy of the file with one more line."""
        copy = folder / self.file.name
        copy.write_text(f"{self.file.read_text()}\n{extra_line}\n")
        return synthesize_file(copy, self.kind)

    @property
    def unprotected(self):
        return f"deletion_protection{' =' if self.file.suffix == '.tfvars' else ':'} false"

    @property
    def existing(self):
        if self.kind == "config-sync":
            return {EXISTING_CLUSTER: {}}
        listed = self.file.with_name("existing.json")
        return json.loads(listed.read_text()) if listed.exists() else {}

    @property
    def reference(self):
        """What the source's own HCL plans for a case."""
        return json.loads(self.file.with_name("plan.json").read_text())


def _case(file):
    family, name = file.parts[-3:-1]
    return Input(f"{family}/{name}", file, f"{family}-mega" if name.startswith("mega-") else family)


def _example(file):
    return Input(file.stem, file, None if file.parent.name == "deployments" else file.parent.name)


CASE_INPUTS = [_case(file) for file in sorted(ROOT.glob("tests/cases/*/*/input.tfvars"))]
EXAMPLE_INPUTS = [_example(file) for file in EXAMPLES]
INPUTS = {each.id: each for each in CASE_INPUTS + EXAMPLE_INPUTS}


def inputs(*prefixes):
    """The inputs whose id starts so, each on the one worker that runs its life cycle."""
    return [
        pytest.param(each, id=name, marks=pytest.mark.xdist_group(name))
        for name, each in INPUTS.items()
        if name.startswith(prefixes or "")
    ]


WITH_CLUSTERS = [each for each in inputs() if each.values[0].kind != "config-sync"]


def synthesize_file(file, kind=None):
    # Not at the top: collecting these tests should not start Node.
    from gkesmith.synthesis import synthesize

    (deployment,) = reading.load([file], kind)
    synthesize([deployment], file.parent / "cdktf.out")
    return file.parent / "cdktf.out/stacks" / deployment.name


def synthesize_platform(folder, **fields):
    """The stack's folder, which stays the same when the platform is edited."""
    file = folder / "demo.yaml"
    file.write_text(yaml.safe_dump(DEFAULTS | fields, sort_keys=False))
    return synthesize_file(file)


def configuration(stack):
    return json.loads((stack / "cdk.tf.json").read_text())
