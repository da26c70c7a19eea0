import json
import re

import pytest

from gkesmith.review.diagram import diagram
from gkesmith.review.render import RENDERERS, as_json, capacity_line, markdown

from .outputs import CLUSTER, FIREWALL, NETWORK, OBJECT, POOL, SQL, database, manifest, review

SECRET = "hunter2"
HOSTILE = 'x` ``` </details>\n# @all [a](b) "]; click a\r\x1b[2J\u202e <img src=x>'
VM = "google_compute_instance.jump"


def env(name, value):
    return {"containers": [{"env": [{"name": name, "value": value}]}]}


@pytest.mark.parametrize(
    "resources",
    [
        lambda x: {"google_sql_user.a": {"password": x}},
        lambda x: {"kubernetes_secret.a": {"data": {"a": x}}},
        lambda x: {"local_file.a": {"sensitive_content": x}},
        lambda x: {"kubernetes_config_map.a": {"data": {"API_KEY": x}}},
        lambda x: {"kubernetes_config_map.a": {"data": {"url": f"postgres://app:{x}@db/app"}}},
        lambda x: {"kubernetes_config_map.a": {"data": {"flags": f"-v --password {x}"}}},
        lambda x: {VM: {"metadata": {"startup-script": f"set -e\nlogin {x}"}}},
        lambda x: {VM: {"description": f"ghp_{x}"}},
        lambda x: {VM: {"not_in_the_provider": x}},
        lambda x: {"vault_thing.a": {"name": x}},
        lambda x: {SQL: database(database_flags=[{"name": "ldap.password", "value": x}])},
        lambda x: {OBJECT: manifest("Secret", stringData={"a": x})},
        lambda x: {OBJECT: manifest("Pod", spec=env("DB_PASSWORD", x))},
        lambda x: {OBJECT: manifest("A", spec={"a": x}) | {"sensitive_fields": ["spec.a"]}},
        lambda x: {
            "google_sql_user.a": {"password": x},
            VM: {"description": "is ${google_sql_user.a.password}"},
        },
    ],
)
@pytest.mark.parametrize("render", RENDERERS.values())
def test_no_secret_is_shown(resources, render):
    old, new = resources(f"{SECRET}a"), resources(f"{SECRET}b")
    bare = {address: {} for address in new}
    for sides in ((old, new), ({}, new), (bare, new), (old, bare), (old, {})):
        text = render(review(*sides))
        assert next(iter(new)) in text
        assert SECRET not in text


def test_the_default_of_a_sensitive_variable_is_not_shown():
    same = {VM: {"description": "${var.a}"}}
    old, new = ({"variable": {"a": {"sensitive": True, "default": SECRET + x}}} for x in "ab")
    text = markdown(review(same, same, before=old, **new))
    assert "description" in text
    assert SECRET not in text


def test_the_provider_is_not_quoted():
    old, new = ({"provider": {"kubectl": [{"client_certificate": SECRET + x}]}} for x in "ab")
    text = markdown(review({}, {}, before=old, **new))
    assert "`client_certificate`; cannot tell" in text
    assert SECRET not in text


def test_a_long_value_is_shown_where_it_differs():
    old, new = ({FIREWALL: {"description": "word " * 100 + x}} for x in ("old", "new"))
    assert re.search(r"word old` → `…[a-z ]+ new`", markdown(review(old, new)))


def hostile_report():
    old = {f"{CLUSTER}{HOSTILE}": {"name": "a"}, SQL: database()}
    pool = {"node_count": 1, "node_locations": ["a"], "location": "a"}
    pool["node_config"] = {"labels": {HOSTILE: HOSTILE.replace("\n", "")}, "machine_type": HOSTILE}
    pool["node_config"]["guest_accelerator"] = [{"type": HOSTILE.replace("\n", ""), "count": 1}]
    return review(old | {POOL: {}}, {SQL: database(HOSTILE.replace("\n", "")), POOL: pool})


def test_user_text_stays_inside_code_in_markdown():
    text = markdown(hostile_report())
    outside = re.sub(r"`[^`\n]+`", "", re.sub(r"(?ms)^```\w*$.*?^```$", "", text))
    assert "@all" in text
    assert not re.search(r"@all|<img|click|`", outside)
    assert text.replace("\n", "").isprintable()


def test_user_text_stays_inside_a_label_in_the_diagram():
    labels = re.findall(r'(?m)\["(.*)"\]', diagram(hostile_report()))
    assert any("img" in label for label in labels)
    assert all(re.fullmatch(r"([A-Za-z0-9 -]|#\d+;|<br>)*", label) for label in labels)


def test_the_diagram_marks_what_changes():
    network = {NETWORK: {"name": "vpc"}}
    cluster = {"name": "gke", "network": f"${{{NETWORK}.name}}"}
    old, new = (network | {CLUSTER: cluster | {"description": x}} for x in "ab")
    picture = diagram(review(old, new))
    assert 's0p0["VPC vpc"]:::same' in picture
    assert 's0p1["Cluster gke<br>REPLACED - DATA LOSS"]:::loss' in picture
    assert "s0p0 --- s0p1" in picture


def test_a_huge_review_fits_in_a_comment_and_keeps_the_worst():
    old, new = (
        {f"{FIREWALL}{n}": {"description": x * 200} for n in range(600)}
        | {f"{SQL}{n}": database(x) for n in range(20)}
        for x in "äö"
    )
    text = markdown(review(old, new))
    assert len(text.encode()) < 65_536
    assert text.count("Accept-loss") == 20
    assert "more do not fit here" in text


@pytest.mark.parametrize(
    ("pool", "cluster", "line"),
    [
        ({"node_count": 2}, {}, "Nodes: 0 → 6."),
        ({"node_count": 2}, {"location": "us-east1-b"}, "Nodes: 0 → 2."),
        ({"node_count": 2}, {"location": "us-east1-b", "node_locations": ["c"]}, "Nodes: 0 → 4."),
        (
            {"autoscaling": {"max_node_count": 5}},
            {"node_locations": ["b", "c"]},
            "0 → 0\N{EN DASH}10.",
        ),
        (
            {"autoscaling": {"total_min_node_count": 1, "total_max_node_count": 5}},
            {},
            "→ 1\N{EN DASH}5.",
        ),
        (
            {"node_count": 2, "node_locations": ["b"]}
            | {"node_config": {"machine_type": "a3-highgpu-8g"}},
            {},
            "Nodes: 0 → 2. GPUs `nvidia-h100-80gb`: 0 → 16.",
        ),
        (
            {"node_count": 1, "node_config": {"guest_accelerator": [{"type": "t4", "count": 2}]}},
            {},
            "GPUs `t4`: 0 → 6.",
        ),
        ({"node_count": "${var.nodes}"}, {}, f"Cannot count the nodes of `s/{POOL}`."),
    ],
)
def test_nodes_and_gpus_are_counted_over_zones(pool, cluster, line):
    old = {CLUSTER: {"location": "us-east1"} | cluster}
    report = review(old, old | {POOL: {"cluster": f"${{{CLUSTER}.name}}"} | pool})
    assert capacity_line(report).endswith(line)


def test_json_lists_actions_and_losses():
    found = json.loads(as_json(review({SQL: database()}, {SQL: database("b")})))
    assert found["actions"] == {"s": {SQL: "replace"}}
    assert found["unaccepted_losses"] == [f"s/{SQL}"]
    assert found["findings"][0]["group"] == "data_loss"
