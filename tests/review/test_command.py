import subprocess
import sys
from pathlib import Path

import pytest

from gkesmith.cli import main

from .outputs import NETWORK, SQL, database, document, write_output

PLATFORM = document({SQL: database(), NETWORK: {}})
RENAMED_DATABASE = document({SQL: database("b"), NETWORK: {}})


def stored_at(prefix):
    return PLATFORM | {"terraform": {"backend": {"gcs": {"bucket": "b", "prefix": prefix}}}}


@pytest.fixture
def review(tmp_path, capsys):
    def run(base, head, *options):
        folders = write_output(tmp_path / "base", base), write_output(tmp_path / "head", head)
        return main(["review", *folders, *options]), "".join(capsys.readouterr())

    return run


def test_the_same_output_has_no_changes(review):
    assert review({"a": PLATFORM}, {"a": PLATFORM}) == (0, "No changes.\n")


@pytest.mark.parametrize(
    ("accepted", "status"),
    [([], 3), ([SQL], 0), ([f"a/{SQL}"], 0), ([f"b/{SQL}"], 3), (["a"], 3), ([""], 3)],
)
def test_a_loss_is_accepted_by_its_address(review, accepted, status):
    options = [f"--accept-loss={address}" for address in accepted]
    assert review({"a": PLATFORM}, {"a": RENAMED_DATABASE}, *options)[0] == status


@pytest.mark.parametrize(
    ("accepted", "status"), [([SQL], 3), ([f"a/{SQL}"], 3), ([f"a/{SQL}", f"b/{SQL}"], 0)]
)
def test_one_address_never_accepts_two_losses(review, accepted, status):
    sides = (dict.fromkeys("ab", side) for side in (PLATFORM, RENAMED_DATABASE))
    assert review(*sides, *(f"--accept-loss={address}" for address in accepted))[0] == status


@pytest.mark.parametrize(
    ("description", "status"),
    [
        (f"Why.\r\n\r\nAccept-loss: a/{SQL}\r\n", 0),
        (f"accept-loss: `a/{SQL}`", 0),
        (f"Do not write Accept-loss: a/{SQL}", 3),
        (f"<!--\nAccept-loss: a/{SQL}\n-->", 3),
    ],
)
def test_a_description_accepts_a_loss(review, tmp_path, description, status):
    (tmp_path / "text").write_bytes(description.encode())
    option = f"--accept-from={tmp_path / 'text'}"
    assert review({"a": PLATFORM}, {"a": RENAMED_DATABASE}, option)[0] == status


@pytest.mark.parametrize(
    ("head", "status", "words"),
    [
        ({}, 3, "a (a stack) is removed"),
        ({"b": stored_at("b")}, 3, "renamed to b"),
        ({"a": stored_at("b")}, 3, "gcs.prefix: a → b"),
        ({"b": stored_at("a")}, 0, "No changes"),
        ({"a": stored_at("a"), "b": stored_at("b")}, 0, f"b/{SQL} is new"),
    ],
)
def test_a_stack_must_keep_its_state(review, head, status, words):
    found, text = review({"a": stored_at("a")}, head)
    assert found == status
    assert words in text


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("manifest.json", None),
        ("manifest.json", '{"name": "a web app"}'),
        ("stacks/a/cdk.tf.json", None),
        ("stacks/a/cdk.tf.json", "{"),
        ("stacks/a/cdk.tf.json", "{}"),
        ("stacks/a/cdk.tf.json", '{"terraform": {}, "resource": {"a": 1}}'),
    ],
)
def test_a_folder_that_is_no_output_is_an_error(tmp_path, capsys, file, content):
    folder = write_output(tmp_path, {"a": PLATFORM})
    (tmp_path / file).write_text(content) if content else (tmp_path / file).unlink()
    assert main(["review", folder, folder]) == 1
    out, error = capsys.readouterr()
    assert not out
    assert "is not a synthesized output" in error


@pytest.mark.parametrize("arguments", [[], ["a"], ["a", "--base=b"], ["a", "b", "--base=c"]])
def test_wrong_usage(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["review", *arguments])


def test_two_outputs_are_compared_without_the_slow_imports(tmp_path):
    base = write_output(tmp_path / "base", {"a": PLATFORM})
    head = write_output(tmp_path / "head", {"a": RENAMED_DATABASE})
    command = [sys.executable, "-X", "importtime", "-m", "gkesmith", "review", base, head]
    result = subprocess.run(command, capture_output=True, text=True)
    imported = {line.split()[-1].partition(".")[0] for line in result.stderr.splitlines()}
    assert result.returncode == 3
    assert "gkesmith" in imported
    assert not imported & {"cdktf", "jsii", "pydantic", "yaml"}


@pytest.mark.slow
def test_all_that_the_examples_emit_is_known(tmp_path, capsys):
    synth = [sys.executable, "-m", "gkesmith", "synth", "--out", tmp_path / "head"]
    subprocess.run(synth, cwd=Path(__file__).parents[2], check=True)
    assert main(["review", write_output(tmp_path / "base", {}), str(tmp_path / "head")]) == 0
    report = capsys.readouterr().out
    assert "google_container_cluster" in report
    assert "cannot tell" not in report
