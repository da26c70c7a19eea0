"""Runs Terraform or OpenTofu in one folder, under the local cloud's environment."""

import json
import subprocess
from pathlib import Path

from .environment import DEFAULT_GOOGLE, with_google_provider

UNATTENDED = ("-input=false", "-parallelism=50")  # most steps only wait, so run many at once
TIMEOUT_SECONDS = 600


class TerraformError(Exception):
    """A command failed. The message holds its output."""


class Terraform:
    def __init__(self, folder, env, program="terraform", google=DEFAULT_GOOGLE):
        self.folder = Path(folder)
        self.env = with_google_provider(env, google)
        self.program = program

    def run(self, *arguments):
        result = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            env={**self.env, "TF_CLI_ARGS": "-no-color"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        if result.returncode:
            raise TerraformError(f"{' '.join(arguments)}\n{result.stdout[-2000:]}\n{result.stderr}")
        return result.stdout

    def init(self):
        self.run("init", "-input=false", "-upgrade")
        return self

    def validate(self):
        return self.run("validate")

    def plan(self, *options):
        """The plan, as `show -json` gives it."""
        self.run("plan", *UNATTENDED, "-out=rig.tfplan", *options)
        return json.loads(self.run("show", "-json", "rig.tfplan"))

    def changes(self, *options):
        """Address to action, for each resource that a plan would touch. Quicker than `plan`."""
        lines = self.run("plan", *UNATTENDED, "-json", *options).splitlines()
        planned = [
            event["change"] for event in map(json.loads, lines) if event["type"] == "planned_change"
        ]
        return {change["resource"]["addr"]: change["action"] for change in planned}

    def apply(self, *options):
        return self.run("apply", *UNATTENDED, "-auto-approve", *options)

    def destroy(self, *options):
        return self.apply("-destroy", *options)

    def state(self):
        """Address to attributes, for each managed resource."""
        return {
            address(resource, instance): instance["attributes"]
            for resource in json.loads(self.run("state", "pull") or "{}").get("resources", [])
            for instance in resource["instances"]
            if resource["mode"] == "managed"
        }

    def outputs(self):
        return {
            name: each["value"] for name, each in json.loads(self.run("output", "-json")).items()
        }


def address(resource, instance):
    key = f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""
    return (
        ".".join(filter(None, [resource.get("module"), resource["type"], resource["name"]])) + key
    )
