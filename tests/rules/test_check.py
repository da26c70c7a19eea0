import cProfile
import pstats
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

from constructs_lib.rules import check
from constructs_lib.rules.demand import summary
from constructs_lib.rules.paths import At
from tests.rules.cases import CASES
from tests.rules.specs import platform, problems
from tests.rules.strategies import leaves, platforms, replaced, seeded, typed

ROOT = Path(__file__).parents[2]
TOKEN = "${TfToken[TOKEN.7]}"
PRIVATE_KEY = "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter2\n-----END OPENSSH PRIVATE KEY-----"


def test_all_problems_come_at_once_with_their_values():
    found = problems("labels: {a: B}, postgres: {db: {disk_size_gb: 5}}, network: {nat: false}")
    assert [(problem.field, problem.value, problem.severity) for problem in found] == [
        ("labels.a", "B", "error"),
        ("network.nat", False, "warning"),
        ("postgres.db.disk_size_gb", 5, "error"),
    ]


def test_an_unknown_rule_id_gets_the_nearest():
    [problem] = problems(disabled_rules=["no-effect", "docker_ranges"])
    assert (problem.field, problem.fix) == ("disabled_rules[1]", "Did you mean docker-range?")


def test_an_unknown_accelerator_machine_gets_near_matches():
    [problem] = problems("clusters: {main: {pools: {p: {machine: a3-mega-8g}}}}")
    assert problem.fix.startswith("Did you mean a3-megagpu-8g")


def test_a_long_name_is_reported_once_for_the_resource_that_limits_it_most():
    [problem] = problems("nfs_servers: {nfs: {}}, filestore: {f: {}}", name="n" * 55)
    assert (problem.field, problem.fix) == ("name", "Shorten it by 20.")


def test_an_overlap_names_both_inputs_and_all_offers_can_be_taken_together():
    ranges = {"nodes": "10.0.0.0/20", "pods": "10.0.0.0/16", "services": "10.0.0.0/20"}
    found = problems(clusters={"main": {"ranges": ranges}})
    assert all("clusters.main.ranges.pods" in problem.why for problem in found)
    offers = {problem.path[-1]: problem.fix.split()[1].rstrip(",") for problem in found}
    assert offers.keys() == {"nodes", "services"}
    assert problems(clusters={"main": {"ranges": ranges | offers}}) == []


def _with_each_text_replaced(text):
    """Each valid twin, with the text in one field at a time. Each field comes once."""
    seen = set()
    for case in CASES:
        data = platform(case.good).model_dump(exclude_defaults=True)
        for path, value in leaves(data):
            if isinstance(value, str) and (field := (path[0], *path[-2:])) not in seen:
                seen.add(field)
                spec = typed(replaced(data, path, text))
                if spec and At(path).value_in(spec) == text:  # Some fields change the case.
                    yield path, spec


def test_a_token_is_skipped_wherever_synth_need_not_know_the_value():
    refused = {
        (problem.rule, path[-1])
        for path, spec in _with_each_text_replaced(TOKEN)
        for problem in check(spec)
    }
    assert refused == {("kubernetes-object", field) for field in ("kind", "namespace", "name")}


@pytest.mark.parametrize("secret", [PRIVATE_KEY, "https://me:hunter2@example.com/a"])
def test_a_secret_pasted_into_any_field_is_never_repeated(secret):
    found = [problem for _, spec in _with_each_text_replaced(secret) for problem in check(spec)]
    assert len(found) > 50
    assert [problem for problem in found if "hunter2" in repr(problem)] == []


@seeded(80)
@given(platforms())
def test_any_well_typed_spec_gets_an_answer(spec):
    for problem in check(spec):
        assert problem.path and problem.why.endswith(".") and problem.fix.endswith((".", "?"))
    assert len(summary(spec)) >= len(spec.clusters)


def _calls_to_check(size):
    config_map = {"apiVersion": "v1", "kind": "ConfigMap"}
    cluster = {
        "authorized_networks": "anywhere",
        "ranges": {"pods": "10.128.0.0/9"},
        "pools": {f"p{n}": {"nodes": 1} for n in range(size)},
        "manifests": {
            f"m{n}": {"objects": [config_map | {"metadata": {"name": f"c{n}"}}]}
            for n in range(size)
        },
    }
    shares = {f"f{n}": {"range": f"172.20.{n}.0/29"} for n in range(size)}
    spec = platform(clusters={"main": cluster}, filestore=shares)
    profile = cProfile.Profile()
    assert profile.runcall(check, spec) == []
    return pstats.Stats(profile).total_calls


def test_the_work_grows_in_step_with_the_platform():
    assert _calls_to_check(200) < 5.5 * _calls_to_check(40)


@pytest.mark.slow
def test_the_rules_do_not_import_cdktf():
    code = "import sys, constructs_lib.rules.demand; print({'cdktf', 'jsii'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
