"""File, line, field, value and fix, in the user's own terms."""

import pytest

from constructs_lib.rules import RULES
from gkesmith.reading import load
from gkesmith.reading.deployment import SELF_CONTAINED_RULES
from tests.reading.support import CLUSTER, PRIVATE, error_of, errors_of, platform_of

TFVARS = "private-cluster/shop.tfvars"
GPU = """
project_id = "acme-prod"
region = "us-central1"
resource_prefix = "train"
node_pools = [{ zone = "us-central1-a", node_count = 2 }]
"""


@pytest.mark.parametrize(
    ("written", "subject", "fix"),
    [
        ("chanel: stable", "chanel", "`channel`"),
        ("colour: red", "colour", "one of: "),
        ("channel: Stabel", "channel = Stabel", "`STABLE`"),
        ("max_pods: many", "max_pods = many", "digits"),
        ("max_pods: true", "max_pods = true", "digits"),
        ("autopilot: 'maybe'", "autopilot = 'maybe'", "`true` or `false`"),
        ("oauth_scopes: []", "oauth_scopes = []", "at least one"),
        ("pools: [web]", "pools", "keys"),
        ("pools: {Web_1: {}}", "pools.Web_1", "`web-1`"),
        ("pools: {web: {nodes: -1}}", "pools.web.nodes = -1", "at least 0"),
        ("pools: {web: {nodes: {min: 1}}}", "pools.web.nodes.max", "Set `max`"),
        ("pools: {web: {machine_type: e2-small}}", "pools.web.machine_type", "`machine`"),
        ("zones: us-central1-a, us-east1-b", "zones = 'us-east1-b'", "us-central1"),
        ("ranges: {pods: <your range>/16}", "ranges.pods = <your range>/16", "Replace"),
        ("version: '${TfToken[TOKEN.1]}'", "version", "other text"),
        ('version: "1\\0"', "version", "escape"),
    ],
)
def test_one_mistake_is_one_problem(write, written, subject, fix):
    problem = error_of(write("shop.yaml", f"{CLUSTER}    {written}\n"))
    assert str(problem).startswith(f"shop.yaml:6: error: clusters.main.{subject} [")
    assert fix in problem.fix


def test_markup_in_a_command_is_no_placeholder(write):
    text = CLUSTER + "    jobs: {hello: {image: 'busybox:1.36', args: [echo <b>hi</b>]}}\n"
    job = platform_of(write("shop.yaml", text)).clusters["main"].jobs["hello"]
    assert job.args == ["echo <b>hi</b>"]


def test_a_misspelt_required_key_is_not_also_missing(write):
    assert error_of(write("shop.yaml", CLUSTER.replace("region", "regoin"))).field == "regoin"


def test_rules_run_past_a_misspelt_key(write):
    text = "    pools: {web: {machin: e2-small, nodes: {min: 3, max: 2}}}\n"
    problems = errors_of(write("shop.yaml", CLUSTER + text))
    assert [problem.rule for problem in problems] == ["unknown-key", "node-limits"]


def test_past_an_invalid_value_only_self_contained_rules_run(write):
    text = CLUSTER + "    max_pods: 8 pods\n    ranges: {pods: 10.4.0.0/23}\n"
    assert error_of(write("b.yaml", text.replace("8 pods", "110"))).rule == "range-size"
    problems = errors_of(write("a.yaml", text + "labels: {Team: a}\n"))
    assert [problem.rule for problem in problems] == ["invalid-value", "cloud-label"]
    assert RULES.keys() | {"disabled-rule"} >= SELF_CONTAINED_RULES


def test_a_pasted_sign_is_named(write):
    problem = error_of(write(TFVARS, PRIVATE + "vpc_name = “shared”\n"))
    assert "left double quotation mark on line 6" in problem.fix


def test_a_problem_names_the_sources_variable(write):
    text = 'postgres_servers = {\n  default = {\n    backups_start_time = "25:00"\n  }\n}\n'
    problem = error_of(write(TFVARS, PRIVATE + text))
    assert problem.subject == "postgres_servers.default.backups_start_time = '25:00'"
    assert problem.line == 8


def test_a_variable_at_its_default_has_no_line(write):
    problem = error_of(write(TFVARS, PRIVATE + "default_nodepool_max_nodes = 200\n"))
    assert (problem.subject, problem.line) == ("gke_pod_subnet_cidr = '10.0.0.0/17'", None)
    assert "the default" in problem.why


def test_a_long_prefix_is_one_problem_with_a_fix_that_works(write):
    def with_prefix(length):
        text = PRIVATE.replace("shop", "p" * length) + "postgres_servers = { default = {} }\n"
        return write(TFVARS, text)

    problem = error_of(with_prefix(50))
    assert (problem.field, problem.value, problem.line) == ("prefix", "p" * 50, 1)
    excess = int("".join(filter(str.isdigit, problem.fix)))
    assert platform_of(with_prefix(50 - excess)).name == "p" * (50 - excess)


def test_a_bad_tag_is_one_problem(write):
    assert error_of(write(TFVARS, PRIVATE + 'tags = { "a b" = "c" }\n')).field == "tags['a b']"


def test_a_variable_that_the_source_lacks(write):
    problem = error_of(write(TFVARS, PRIVATE + 'storage_typ = "ha"\n'))
    assert (problem.field, problem.fix) == ("storage_typ", "Did you mean `storage_type`?")


def test_null_is_null_where_the_kind_allows_it_and_else_the_default(write):
    text = GPU + "ksa = null\ndisk_size_gb = null\n"
    cluster = platform_of(write("gpu-cluster/train.tfvars", text)).clusters["main"]
    assert (cluster.identities, cluster.pools["np-0"].disk_size_gb) == ({}, 200)


def test_a_kinds_own_warning_can_be_switched_off(write):
    def warnings(text):
        return {one.rule for one in load([write("gpu-cluster/train.tfvars", text)])[0].warnings}

    assert warnings(GPU) - warnings(GPU + 'disabled_rules = ["beta-only"]\n') == {"beta-only"}
