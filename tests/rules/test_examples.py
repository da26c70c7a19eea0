from pathlib import Path

import pytest

from constructs_lib.rules import check
from constructs_lib.rules.catalog import KIND_WARNINGS, RULES
from gkesmith.reading import load

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("tests/cases/*/*/input.*")), ids=lambda file: file.parent.name
)
def test_every_reference_case_is_accepted(file):
    kind = file.parents[1].name + "-mega" * file.parent.name.startswith("mega")
    [deployment] = load([file], kind)
    assert [problem for problem in check(deployment.platform) if problem.severity == "error"] == []
    assert {warning.rule for warning in deployment.warnings} <= {*RULES, *KIND_WARNINGS}


def test_no_example_draws_a_warning():
    deployments = load([ROOT / "deployments"])
    assert deployments
    assert [
        (one.name, str(problem)) for one in deployments for problem in check(one.platform)
    ] == []
