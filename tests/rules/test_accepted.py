"""What the rules accept, the constructs build."""

import json
from random import Random

import pytest
from hypothesis import given

from constructs_lib.rules import RULES
from constructs_lib.rules.names import cloud_names
from constructs_lib.rules.site import Site
from tests.conftest import synth_spec
from tests.rig import Terraform, offline_environment
from tests.rules.specs import platform
from tests.rules.strategies import is_accepted, platforms, random_platform, seeded

SWITCHABLE = [rule.id for rule in RULES.values() if not rule.required]
# These share their name's start, and no limit, with a name that the rules do check.
UNCHECKED_NAME_ENDS = ("-router", "-cloud-nat", "-disk-0", "-disk-1", "-disk-2")
NAMED_BY = {"service_account": "account_id", "gke_hub_membership": "membership_id"}
NOT_CLOUD_NAMES = ("sql_user", "sql_database", "gke_hub_feature")


def is_buildable(spec):
    """Only synth can tell whether an override's address exists."""
    return not spec.overrides and is_accepted(spec)


def names_in(stack):
    for kind, resources in stack.get("resource", {}).items():
        if kind.startswith("google_") and (kind := kind[7:]) not in NOT_CLOUD_NAMES:
            names = (resource.get(NAMED_BY.get(kind, "name")) for resource in resources.values())
            yield from (name for name in names if name and not name.endswith(UNCHECKED_NAME_ENDS))


def assert_builds_only_checked_names(spec, out):
    checked = {name.text for name in cloud_names(Site(spec))}
    assert set(names_in(synth_spec(spec, out))) - checked == set()


@seeded(6)
@given(spec=platforms(is_buildable, mistakes=False))
def test_an_accepted_spec_synthesizes(tmp_path_factory, spec):
    assert_builds_only_checked_names(spec, tmp_path_factory.mktemp("out"))


@pytest.mark.slow
@seeded(30)
@given(spec=platforms(is_buildable, edits=20, disabled_rules=SWITCHABLE))
def test_the_fixed_rules_alone_keep_synth_from_failing(tmp_path_factory, spec):
    assert_builds_only_checked_names(spec, tmp_path_factory.mktemp("out"))


def validate_together(specs, folder):
    """Each stack as a module of one root, so that Terraform runs once."""
    modules = {}
    for number, spec in enumerate(specs):
        stack = synth_spec(spec, folder / "out")
        del stack["terraform"]["backend"]
        (folder / f"m{number}").mkdir()
        (folder / f"m{number}" / "main.tf.json").write_text(json.dumps(stack))
        inputs = {
            name: "x" for name, one in stack.get("variable", {}).items() if "default" not in one
        }
        modules[f"m{number}"] = {"source": f"./m{number}", **inputs}
    (folder / "main.tf.json").write_text(json.dumps({"module": modules}))
    with offline_environment() as environment:
        return Terraform(folder, environment).init().validate()


@pytest.mark.slow
def test_a_sample_of_accepted_specs_is_valid_terraform(tmp_path):
    specs = [random_platform(Random(seed), is_buildable, parts=30, edits=30) for seed in range(10)]
    specs.append(platform("credentials_file: '', clusters: {main: {rbac_group: ''}}"))
    assert "The configuration is valid." in validate_together(specs, tmp_path)
