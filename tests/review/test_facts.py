from pathlib import Path

import pytest

from gkesmith.review import facts
from gkesmith.review.edits import Comparison

LOW_AND_HIGH = {
    "bool": (False, True),
    "number": (11, 21),
    "string": ("10.0.0.0/24", "10.0.0.0/20"),
    "list": (["a"], ["a", "b"]),
    "set": (["a"], ["a", "b"]),
    "map": ({"a": "a"}, {"a": "a", "b": "b"}),
    "block list": ([{}], [{}, {}]),
}


def nested(path, value):
    name, _, rest = path.partition(".")
    return {name: nested(rest, value) if rest else value}


@pytest.mark.parametrize(
    "type_", sorted(x.stem for x in Path(facts.__file__).parent.glob("*.json"))
)
def test_each_edit_that_the_provider_answered_with_a_replacement_is_one(type_):
    missed = []
    for path, fact in facts.facts_of(type_).items():
        low, high = LOW_AND_HIGH.get(fact["kind"], ([{"a": 1}], [{"a": 1}, {"a": 2}]))
        edits = {"set": (None, high), "unset": (high, None), "raise": (low, high)}
        for edit in fact.get("replace", ()):
            old, new = (nested(path, value) for value in edits.get(edit, (high, low)))
            if "replace" not in {each.effect for each in Comparison(type_, old, new).edits()}:
                missed.append((path, edit))
    assert facts.facts_of(type_)
    assert missed == []
