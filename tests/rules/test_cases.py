import re

import pytest

from constructs_lib.rules import RULES
from tests.rules.cases import CASES
from tests.rules.specs import problems

each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.rule}:{case.field}")


def dotted(path):
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)[1:]


def test_every_rule_has_a_case():
    assert {case.rule for case in CASES} == set(RULES)


@each_case
def test_the_mistake_trips_its_rule_alone_and_the_twin_none(case):
    found = problems(case.bad)
    assert {problem.rule for problem in found} == {case.rule}
    assert case.field in {dotted(problem.path) for problem in found}
    assert "hunter2" not in repr(found)
    assert problems(case.good) == []


def test_each_rule_switches_off_or_says_that_it_cannot():
    for case in {case.rule: case for case in CASES}.values():
        left = {problem.rule for problem in problems(case.bad, disabled_rules=[case.rule])}
        assert left == ({case.rule, "disabled-rule"} if RULES[case.rule].required else set())


def test_an_offered_value_mends_the_mistake():
    mended = set()
    for case in CASES:
        problem = problems(case.bad)[0]
        offer = re.match(r"(?:Use|Did you mean) (\S*[\d-]\S*?)[.,?]?( |$)", problem.fix)
        if offer and problem.value is not None and str(problem.value) == case.value:
            assert problems(case.filled(offer[1])) == [], problem
            mended.add(case.rule)
    assert mended >= {"cidr", "range-overlap", "range-size", "postgres-tier", "filestore-size"}
