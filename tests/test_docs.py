"""Every YAML, tfvars and Python example of the manual runs, and its links lead somewhere."""

import os
import re
import subprocess
import sys

import pytest

from gkesmith.cli import main
from tests.conftest import ROOT
from tools import reference_doc

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


RIG_PAGE = ROOT / "docs/local-cloud.md"


def examples(pages, *languages):
    fence = rf"^```(?:{'|'.join(languages)})\n(.*?)^```"
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in pages
        for number, block in enumerate(re.findall(fence, page.read_text(), re.M | re.S), 1)
    ]


@pytest.mark.parametrize("text", examples(PAGES, "yaml", "hcl"))
def test_deployment_example(text, tmp_path):
    named = re.match(r"# (deployments/\S+)", text)
    file = tmp_path / (named[1] if named else "deployments/example.yaml")
    file.parent.mkdir(parents=True)
    file.write_text(text)
    assert main(["synth", str(file), "--out", str(tmp_path / "out")]) == 0


@pytest.mark.slow
@pytest.mark.parametrize("text", examples([page for page in PAGES if page != RIG_PAGE], "python"))
def test_python_example(text, tmp_path):
    (tmp_path / "main.py").write_text(text)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "main.py"], cwd=tmp_path, env=environment, check=True)
    assert list(tmp_path.glob("cdktf.out/stacks/*/cdk.tf.json"))


@pytest.mark.slow
@pytest.mark.parametrize("text", examples([RIG_PAGE], "python"))
def test_local_cloud_example(text):
    subprocess.run([sys.executable, "-c", text], cwd=ROOT, check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_current_and_describes_every_field():
    text = reference_doc.page()
    assert reference_doc.PAGE.read_text() == text, "run `python -m tools.reference_doc`"
    assert "None" not in re.findall(r"\w+", text)
