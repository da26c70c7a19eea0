"""Real Terraform is the judge: apply one platform, then plan edits and compare every action."""

import json
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest
import yaml

from gkesmith.review.facts import facts_of
from gkesmith.review.findings import Group
from gkesmith.review.output import Stack, read_output, type_of
from gkesmith.review.report import compare
from tests.rig import TerraformError, local_cloud

from .edits import EDITS
from .outputs import actions, said

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("review")]

PLATFORM = Path(__file__).with_name("platform.yaml")
DESTRUCTIVE = ("replace", "delete")
SPELLING = {"remove": "forget"}


def patch(data, changes):
    for dotted, value in changes.items():
        *parents, last = dotted.split(".")
        holder = data
        for step in parents:
            holder = holder[int(step)] if step.isdecimal() else holder[step]
        if value is None:
            del holder[last]
        else:
            holder[last] = deepcopy(value)
    return data


def edited(document, batch):
    document = deepcopy(document)
    for address, changes in batch:
        type_, name = address.split(".")
        if changes is None:
            del document["resource"][type_][name]
            forget(document, address)
        else:
            patch(document["resource"][type_].setdefault(name, {}), changes)
    return document


def forget(document, address):
    document.pop("output", None)
    document["resource"] = {type_: each for type_, each in document["resource"].items() if each}
    for config in Stack("", document).resources.values():
        if address in config.get("depends_on", ()):
            config["depends_on"].remove(address)


def review(base, head):
    return compare({"s": Stack("s", base)}, {"s": Stack("s", head)})


def independent_batches(base, edits):
    """No two edits of a batch touch one resource, so neither can hide what the other does."""
    batches = {True: [], False: []}
    reach = [{edit[0], *actions(review(base, edited(base, [edit])))} for edit in edits]
    for edit, touched in sorted(zip(edits, reach, strict=True), key=lambda x: -len(x[1])):
        # Terraform finds a cycle if objects in a cluster go while what lies under it changes.
        alike = batches[any(address.startswith("kube") for address in touched)]
        free = next((each for each in alike if not each[1] & touched), None)
        if free is None:
            alike.append(free := ([], set()))
        free[0].append(edit)
        free[1].update(touched)
    return [batch for alike in batches.values() for batch, _ in alike]


class Applied:
    def __init__(self, cloud, folder):
        self.cloud, self.folder = cloud, folder
        self.base = self.synthesize({})
        self.terraform = cloud.terraform(folder / "out/stacks/platform")
        self.terraform.apply()

    def synthesize(self, changes):
        spec = self.folder / PLATFORM.name
        spec.write_text(json.dumps(patch(yaml.safe_load(PLATFORM.read_text()), changes)))
        command = [sys.executable, "-m", "gkesmith", "synth", spec, "--out", self.folder / "out"]
        subprocess.run(command, check=True)
        return read_output(self.folder / "out")["platform"].document

    def write(self, head):
        (self.terraform.folder / "cdk.tf.json").write_text(json.dumps(head))

    def plan(self, head, *options):
        self.write(head)
        changes = self.terraform.changes(*options or ["-refresh=false"]).items()
        return {k: SPELLING.get(v, v) for k, v in changes if v not in ("read", "move")}

    def verdicts(self, head):
        """For each resource that either side says will change: ours, and Terraform's."""
        ours, real = actions(review(self.base, head)), self.plan(head)
        return [(x, ours.get(x, "no-op"), real.get(x, "no-op")) for x in sorted(ours | real)]


@pytest.fixture(scope="module")
def applied(tmp_path_factory):
    with local_cloud() as cloud:
        yield Applied(cloud, tmp_path_factory.mktemp("review"))


def test_review_agrees_with_terraform(applied):
    edits = [(address, changes) for address, each in EDITS.items() for changes in each]
    emitted = set(applied.base["resource"])
    assert len(edits) >= 100
    assert {type_of(address) for address in EDITS} == emitted
    assert all(map(facts_of, emitted))
    assert all(edited(applied.base, [edit]) != applied.base for edit in edits)

    batches = independent_batches(applied.base, edits)
    verdicts = []
    for batch in batches:
        for address, ours, real in applied.verdicts(edited(applied.base, batch)):
            verdicts.append((address, ours, real))
            if ours != real:
                print(f"{address}: review says {ours}, Terraform {real}", dict(batch).get(address))
    agreeing = sum(ours == real for _, ours, real in verdicts)
    destructive = [(x, ours, real) for x, ours, real in verdicts if real in DESTRUCTIVE]
    print(
        f"{len(edits)} edits in {len(batches)} plans: {agreeing} of {len(verdicts)} verdicts "
        f"agree; Terraform replaces or deletes in {len(destructive)}"
    )
    assert len(destructive) >= 50
    assert [each for each in destructive if each[1] != each[2]] == []
    assert agreeing >= 0.95 * len(verdicts)


def test_edits_to_the_deployment_file_agree(applied):
    changes = {
        "postgres.a.disk_size_gb": 10,
        "postgres.b": None,
        "postgres.kept": {"disk_autoresize": False, "renamed_from": ["b"]},
        "postgres.c": None,
        "postgres.lost": {"name": "rich-c-pgsql"},
        "filestore.b": None,
        "clusters.x": None,
        "clusters.y.autopilot": True,
        "clusters.y.dataplane": None,
        "clusters.z.max_pods": 64,
        "clusters.main.pools.a.nodes.min": 2,
        "clusters.main.pools.b.capacity": "spot",
        "clusters.main.pools.gpu.gpu": {"driver": "latest"},
        "labels": {"team": "a"},
    }
    verdicts = applied.verdicts(applied.synthesize(changes))
    assert {real for *_, real in verdicts} == {"create", "update", "replace", "delete"}
    assert [each for each in verdicts if each[1] != each[2]] == []


def test_removed_and_chained_moved_blocks_agree(applied):
    old, between, new = (f"google_compute_firewall.{name}" for name in ("web", "between", "new"))
    share = "google_filestore_instance.b"
    rule = Stack("", applied.base).resources[old] | {"priority": 1}
    head = edited(applied.base, [(old, None), (new, rule), (share, None)])
    head["moved"] = [{"from": old, "to": between}, {"from": between, "to": new}]
    head["removed"] = [{"from": share, "lifecycle": {"destroy": False}}]
    assert applied.verdicts(head) == [(new, "update", "update"), (share, "forget", "forget")]


def test_protection_stops_the_plan_as_the_review_says(applied):
    edit = {"node_config.spot": True, "lifecycle.prevent_destroy": True}
    pool = "google_container_node_pool.main_b"
    head = edited(applied.base, [(pool, edit)])
    assert "stops the plan" in said(review(applied.base, head), "FAILS")
    applied.write(head)
    with pytest.raises(TerraformError, match="Instance cannot be destroyed"):
        applied.terraform.run("plan", "-refresh=false", f"-target={pool}")


def test_a_grown_disk_that_is_no_longer_ignored_is_replaced(applied):
    """Goes last, since it changes the cloud."""
    address = "google_sql_database_instance.a"
    head = edited(applied.base, [(address, {"settings.disk_autoresize": False, "lifecycle": None})])
    applied.cloud.grow_database_disks()
    assert applied.plan(head, f"-target={address}")[address] == "replace"
    assert [loss.address for loss in review(applied.base, head).of(Group.DATA_LOSS)] == [address]
