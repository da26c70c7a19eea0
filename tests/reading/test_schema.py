import json
import re
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator

from gkesmith.cli import main
from gkesmith.reading.finding import find
from gkesmith.reading.formats import is_yaml
from gkesmith.reading.json_schema import json_schema
from tests.reading.support import CLUSTER, ROOT, values_of


@cache
def validator(kind):
    return Draft202012Validator(json_schema(kind))


def faults(data, kind=None):
    return [error.json_path for error in validator(kind).iter_errors(data)]


def test_the_command_prints_a_valid_schema(capsys):
    assert main(["schema", "--kind", "config-sync"]) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(schema)
    assert "acm_root_repo" in schema["required"]


@pytest.mark.parametrize(
    ("written", "fits"),
    [
        ("version: 1.30", True),
        ("zones: us-central1-a, us-central1-b", True),
        ("pools:", True),
        ("pools: {web: , batch: {nodes: '3', capacity: On_Demand}}", True),
        ("maintenance: {days: [saturday]}", True),
        ("channel: stable", True),
        ("channel: stabel", False),
        ("chanel: stable", False),
        ("max_pods: many", False),
        ("pools: {Web: {}}", False),
        ("pools: {web: {nodes: {min: 1}}}", False),
    ],
)
def test_short_forms_fit_and_mistakes_do_not(written, fits):
    assert (faults(yaml.safe_load(f"{CLUSTER}    {written}\n")) == []) is fits


def test_choices_complete():
    channel = validator(None).schema["$defs"]["ClusterSpec"]["properties"]["channel"]
    assert channel["default"] == "REGULAR"
    assert "release channel" in channel["description"]
    assert '"enum": ["RAPID"' in json.dumps(channel)


def test_the_examples_fit():
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    examples = [("docs", None, re.search(r"```yaml\n(.*?)```", page, re.S)[1])]
    for one in find([ROOT / "deployments"], None):
        if is_yaml(one.file):
            examples.append((one.name, one.kind, one.file.read_text(encoding="utf-8")))
    for name, kind, text in examples:
        assert (name, faults(yaml.safe_load(text), kind)) == (name, [])


def test_the_reference_cases_fit():
    cases = sorted(ROOT.glob("tests/cases/*/*/input.tfvars"))
    assert cases
    for case in cases:
        kind = case.parents[1].name
        assert (case.parent.name, faults(values_of(case), kind)) == (case.parent.name, [])
