"""Bad states, and records that are broken or stale."""

import json
from pathlib import Path

import pytest

from gkesmith import cli
from tests.adopt.conftest import PUBLIC, RECORD


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (None, "cannot be read"),
        ("", "not a Terraform state"),
        ('region = "us-west1"', "not a Terraform state"),
        ("[1]", "not a Terraform state"),
        ("null", "not a Terraform state"),
        ('{"version": 4, "resources": [{"type": 1}]}', "not a Terraform state"),
        ('{"format_version": "1.0", "values": {}}', "terraform show -json"),
        ('{"version": 3, "backend": {"type": "gcs"}}', "where the state is kept"),
        ('{"version": 3, "modules": []}', "0.12 or later"),
        ('{"encrypted_data": "x"}', "encrypted"),
        ('{"version": 4, "resources": []}', "holds no resource"),
    ],
)
def test_a_file_that_is_no_state(project_of, capsys, text, says):
    project = project_of(PUBLIC)
    project.state.unlink() if text is None else project.state.write_text(text)
    assert project.adopt() == 1
    error = capsys.readouterr().err
    assert "old.tfstate: error" in error and says in error and "terraform state pull" in error
    assert not RECORD.parent.exists()


def write_record(content):
    RECORD.parent.mkdir()
    RECORD.write_text(content if isinstance(content, str) else json.dumps(content))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("<<<<<<< HEAD", "Invalid JSON"),
        ({"version": 2, "other": 1}, "Upgrade gkesmith"),
        ({"project": "acme-prod"}, "version [broken-adoption]"),
        ({"version": 1, "project": "acme-prod", "kept": {"a.b": {"c": {}}}}, "kept.a.b.c.declared"),
        ({"version": 1, "project": "acme-test"}, "project = 'acme-test' [stale-adoption]"),
    ],
)
def test_a_record_that_is_broken_or_stale(project_of, capsys, content, says):
    project_of(PUBLIC)
    write_record(content)
    assert cli.main(["check"]) == 1
    error = capsys.readouterr().err
    assert f"{RECORD}: error" in error and says in error


def test_a_deployment_that_has_left_its_record_behind(project_of, capsys):
    project = project_of(PUBLIC)
    write_record({"version": 1, "project": "acme-prod"})
    assert cli.main(["check"]) == 0
    project.file.rename(project.file.with_stem("other"))
    assert cli.main(["check"]) == 1
    assert "There is no deployment `site`" in capsys.readouterr().err


def test_done_before_adopt(project_of, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["adopt", str(project_of(PUBLIC).file), "--done"])
    assert "has not been adopted" in capsys.readouterr().err


@pytest.mark.slow
def test_adopting_again_mends_a_broken_record(project_of):
    project = project_of(PUBLIC)
    write_record("{")
    assert project.adopt() == 0
    assert cli.main(["check"]) == 0


@pytest.mark.slow
def test_the_old_state_in_the_place_of_the_new_one(project_of, capsys):
    project = project_of(PUBLIC)
    project.state = project.state.rename(Path("terraform.site.tfstate"))
    assert project.adopt() == 1
    assert "has to start empty" in capsys.readouterr().err
    assert not RECORD.parent.exists()


@pytest.mark.slow
def test_a_stated_default_is_input_and_not_carried_over(project_of, capsys):
    project = project_of(PUBLIC)
    project.add("secure_boot = true")
    assert project.adopt() == 1
    assert "enable_secure_boot [would-replace]" in capsys.readouterr().err
    assert not RECORD.parent.exists()
