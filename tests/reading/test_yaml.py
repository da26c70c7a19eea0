import pytest

from tests.reading.support import CLUSTER, HEAD, error_of, faults_of, platform_of, values_of


def test_the_field_decides_a_scalars_type(write):
    text = """\
    version: 1.30
    channel: stable
    zones: us-central1-a, us-central1-b
    private_nodes: "true"
    max_pods: "64"
    maintenance: {start: 05:00}
    pools:
      main:
        secure_boot: no
        labels: {a: no, b: 007, on: 1e3, 2027: 2027-01-01}
"""
    cluster = platform_of(write("shop.yaml", CLUSTER + text)).clusters["main"]
    assert (cluster.version, cluster.maintenance.start) == ("1.30", "05:00")
    assert (cluster.channel, cluster.private_nodes, cluster.max_pods) == ("STABLE", True, 64)
    assert cluster.zones == ["us-central1-a", "us-central1-b"]
    assert cluster.pools["main"].secure_boot is False
    assert cluster.pools["main"].labels == {
        "a": "no",
        "b": "007",
        "on": "1e3",
        "2027": "2027-01-01",
    }


def test_nothing_after_a_key_means_the_default(write):
    platform = platform_of(write("shop.yaml", CLUSTER + "    max_pods: ~\nlabels:\nname:\n"))
    assert (platform.clusters["main"].max_pods, platform.labels, platform.name) == (110, {}, "shop")


def test_an_entry_without_a_value_is_not_dropped(write):
    problem = error_of(write("shop.yaml", CLUSTER + "labels:\n  team:\n"))
    assert (problem.field, problem.why) == ("labels.team", "This has no value.")


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (
            "{replicas: 3, paused: false, weight: 0.5}",
            {"replicas": 3, "paused": False, "weight": 0.5},
        ),
        (
            "{defaultMode: 0644, mode: 420, id: 0644}",
            {"defaultMode": 420, "mode": 420, "id": "0644"},
        ),
        ("{tag: 1.30, port: '80'}", {"tag": "1.30", "port": "80"}),
        ("{labels: {a: 007, b: 1, c: true}}", {"labels": {"a": "007", "b": "1", "c": "true"}}),
        ("{name: PORT, value: 8080}", {"name": "PORT", "value": "8080"}),
        ("{key: gpu, value: true}", {"key": "gpu", "value": "true"}),
        ("{kind: PriorityClass, value: 1000}", {"kind": "PriorityClass", "value": 1000}),
        ("{args: [--port, 8080], ports: [80]}", {"args": ["--port", "8080"], "ports": [80]}),
        ("{data: [{size: 1}]}", {"data": [{"size": 1}]}),
        ("{provisioner: p, parameters: {a: 1}}", {"provisioner": "p", "parameters": {"a": "1"}}),
        ("{parameters: {a: 1}}", {"parameters": {"a": 1}}),
    ],
)
def test_free_form_data_is_typed_as_kubernetes_needs(write, written, value):
    kind = "apiVersion: example.com/v1, kind: Thing, metadata: {name: a}"
    text = f"    manifests: {{app: {{objects: [{{{kind}, spec: {written}}}]}}}}\n"
    text += f"overrides: {{google_container_cluster.main: {{a: {written}}}}}\n"
    platform = platform_of(write("shop.yaml", CLUSTER + text))
    assert repr(platform.clusters["main"].manifests["app"].objects[0]["spec"]) == repr(value)
    assert repr(platform.overrides["google_container_cluster.main"]["a"]) == repr(value)


def test_anchors_and_merges(write):
    text = """
        x-one: &one {a: 1, b: 1, c: 1}
        x-two: &two {b: 2, d: 2}
        merged: {a: 0, <<: [*one, *two], "<<": text}
        copy: *two
    """
    assert values_of(write("a.yaml", text)) == {
        "merged": {"a": "0", "b": "1", "c": "1", "d": "2", "<<": "text"},
        "copy": {"b": "2", "d": "2"},
    }


def test_a_mistake_in_an_anchor_is_reported_once_and_there(write):
    text = "x-pool: &pool\n  machin: e2-medium\nclusters: {main: {pools: {a: *pool, b: *pool}}}\n"
    assert error_of(write("shop.yaml", HEAD + text)).line == 4


def test_the_limit_on_aliases(write):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12)]
    (problem,) = faults_of(write("a.yaml", "a0: &a0 x\n" + "".join(levels)))
    assert problem.rule == "file-limit"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a:\n\tb: 1\n", "Indent with spaces"),
        ("a: 1\nb: c: d\n", "This is not YAML"),
        ("a: 1\nb: [c\n", "This is not YAML"),
        ("a: 1\nb: *c\n", "no anchor"),
        ("a: 1\nb: &b [*b]\n", "no anchor"),
        ("a: 1\nb: !vault c\n", "tag"),
        ("a: 1\nb: {{ c }}\n", "template"),
        ("a: 1\n<<: b\n", "merges only mappings"),
        ("a: 1\n--- {b: 2}\n", "second YAML document"),
        ('\na = "b"\n', ".tfvars"),
    ],
)
def test_syntax_errors_name_their_cause(write, text, words):
    (problem,) = faults_of(write("a.yaml", text))
    assert problem.line == 2
    assert words in str(problem)
