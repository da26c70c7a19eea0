import os

import pytest
import yaml

from constructs_lib.layout.manifests import MOST_MIB, objects_of
from constructs_lib.spec import ManifestSpec
from tests.rules.specs import problems

CONFIG_MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
ALIASES = "a0: &a0 {k: v}\n" + "".join(
    f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40)
)


def problems_of(file):
    manifests = {"m": {"file": str(file)}}
    return problems(clusters={"main": {"authorized_networks": "anywhere", "manifests": manifests}})


@pytest.mark.parametrize(
    ("content", "rule", "words"),
    [
        ("", "manifest-file", "holds no object"),
        ("---\n# nothing\n---\n", "manifest-file", "holds no object"),
        (b"kind: \xff", "manifest-file", "not UTF-8"),
        (CONFIG_MAP + "data: {a: *hunter2}", "manifest-file", "not valid YAML at line 4"),
        (CONFIG_MAP + "data: {a: !!int hunter2}", "manifest-file", "cannot express"),
        ("- " * 100_000, "manifest-file", "nests over"),
        (ALIASES, "manifest-file", "expands to over"),
        ("a: &a [*a]", "manifest-file", "expands to over"),
        (CONFIG_MAP + "---\n- hunter2\n", "kubernetes-object", "line 5"),
        ("apiVersion: v1\nkind: Pod\nmetadata: hunter2", "kubernetes-object", "metadata.name"),
        ("kind: List\nitems: 5", "kubernetes-object", "apiVersion"),
        (f"{CONFIG_MAP}---\n{CONFIG_MAP}", "duplicate-object", "line 5"),
        (
            CONFIG_MAP.replace("ConfigMap", "Secret") + "data: {a: hunter2}",
            "secret-in-manifest",
            "",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_without_quoting_it(tmp_path, content, rule, words):
    file = tmp_path / "m.yaml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    [problem] = problems_of(file)
    assert (problem.rule, problem.field) == (rule, "clusters.main.manifests.m.file")
    assert words in problem.why
    assert "hunter2" not in problem.why + problem.fix


def test_only_a_regular_file_of_bounded_size_is_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for file in (tmp_path / "missing", tmp_path, tmp_path / "pipe", "a\0b"):
        assert [problem.why for problem in problems_of(file)] == [
            "No file can be read at this path."
        ]
    with (tmp_path / "large").open("wb") as large:
        large.truncate(MOST_MIB * 2**20 + 1)
    assert [problem.why for problem in problems_of(large.name)] == ["The file is over 16 MiB."]


def test_what_only_python_would_trip_over_is_accepted_and_kept(tmp_path):
    documents = [
        CONFIG_MAP + "data: {sign: =, day: 2027-02-30, word: größe 🚀}\n",
        CONFIG_MAP.replace("name: a", "name: b"),
    ]
    file = tmp_path / "m.yaml"
    file.write_bytes(("\ufeff" + "---\n".join(documents)).replace("\n", "\r\n").encode())
    assert problems_of(file) == []
    bodies = [item.body for item in objects_of(ManifestSpec(file=str(file)))]
    assert [yaml.load(body, yaml.BaseLoader) for body in bodies] == [
        yaml.load(document, yaml.BaseLoader) for document in documents
    ]
