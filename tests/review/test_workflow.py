import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gkesmith.review.render import MARKER

ROOT = Path(__file__).parents[2]
TEMPLATE = ROOT / "gkesmith/templates/review.yml"


def test_the_repository_runs_the_workflow_that_users_get():
    assert (ROOT / ".github/workflows/review.yml").read_text() == TEMPLATE.read_text()


def test_no_job_both_runs_the_pull_requests_code_and_may_write():
    workflow = yaml.load(TEMPLATE.read_text(), yaml.BaseLoader)
    assert list(workflow["on"]) == ["pull_request"]
    assert "secrets." not in str(workflow)
    for job in workflow["jobs"].values():
        assert ("write" in job["permissions"].values()) != ("actions/checkout" in str(job))
        assert all("${{" not in step.get("run", "") for step in job["steps"])


def test_the_workflow_finds_its_comment():
    assert f'startswith("{MARKER}")' in TEMPLATE.read_text()


@pytest.mark.slow
def test_actionlint_accepts_it():
    command = [Path(sys.prefix, "bin/actionlint"), TEMPLATE]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
