import pytest

from gkesmith.cli import main
from tests.conftest import EXAMPLES, ROOT

CASES = sorted((ROOT / "tests/cases").glob("*/*/input.tfvars"))
KIND_EXAMPLES = [file for file in EXAMPLES if file.parent.name != "deployments"]


def kind_of(file):
    if file in KIND_EXAMPLES:
        return file.parent.name
    return file.parent.parent.name + ("-mega" if file.parent.name.startswith("mega-") else "")


@pytest.mark.parametrize(
    "file", CASES + KIND_EXAMPLES, ids=lambda f: f"{kind_of(f)}/{f.parent.name}"
)
def test_the_yaml_synthesizes_the_same_bytes_and_holds_no_secret(file, tmp_path):
    kind, converted = ["--kind", kind_of(file)], tmp_path / f"{file.stem}.yaml"
    assert main(["convert", str(file), *kind, "--out", str(converted)]) == 0
    assert "example-only" not in converted.read_text()
    assert main(["synth", str(file), *kind, "--out", str(tmp_path / "before")]) == 0
    assert main(["synth", str(converted), "--out", str(tmp_path / "after")]) == 0
    stack = f"stacks/{file.stem}/cdk.tf.json"
    assert (tmp_path / "after" / stack).read_bytes() == (tmp_path / "before" / stack).read_bytes()


def test_defaults_and_derived_values_are_left_out(capsys):
    assert main(["convert", str(ROOT / "deployments/gpu-cluster/pretrain.tfvars")]) == 0
    text = capsys.readouterr().out
    assert "a3-highgpu-8g" in text
    assert "deletion_protection" not in text and "max_surge" not in text


def test_nothing_is_overwritten(tmp_path):
    existing = tmp_path / "mine.yaml"
    existing.write_text("mine")
    assert main(["convert", str(KIND_EXAMPLES[0]), "--out", str(existing)]) == 1
    assert existing.read_text() == "mine"
