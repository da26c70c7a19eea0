"""Random platforms: cases of the table merged together, then edited field by field."""

from functools import cache, reduce

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from constructs_lib.rules import check
from constructs_lib.spec import PlatformSpec
from tests.rules.cases import CASES
from tests.rules.specs import data_of, merged

ODD_TEXT = [
    *("", " ", "/", "-", "a", "A", "0", "a.b", "a_b", "a/b", "x" * 70, "default", "system", "main"),
    *("${a}", "%{a}", "$", '"', "\\", "a\nb", "é", "²", "٣", "0.0.0.0/0", "10.0.0.0/32", "/8"),
]


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def leaves(data, path=()):
    items = data.items() if isinstance(data, dict) else enumerate(data)
    for key, item in items:
        yield (*path, key), item
        if isinstance(item, dict | list):
            yield from leaves(item, (*path, key))


def replaced(data, path, value):
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = replaced(data[path[0]], path[1:], value)
    return copy


def typed(data):
    try:
        return PlatformSpec.model_validate(data)
    except ValidationError:
        return None


def is_accepted(spec):
    return all(problem.severity == "warning" for problem in check(spec))


@cache
def _parts(mistakes):
    texts = [case.good for case in CASES] + [case.bad for case in CASES if mistakes]
    return [data_of(text) for text in texts if len(text) < 1000]


@cache
def _values_by_field():
    values = {}
    for part in _parts(mistakes=True):
        for path, value in leaves(part):
            values.setdefault(path[-1], {})[repr(value)] = value
    return {field: list(found.values()) for field, found in values.items()}


def _edited(spec, random):
    data = spec.model_dump()
    path, old = random.choice(list(leaves(data)))
    text = random.choice(ODD_TEXT)
    odd = [not old] if isinstance(old, bool) else [text, [text], {text: text}, None, 0, 1, 2**40]
    for value in random.sample(odd, len(odd)):
        known = _values_by_field().get(path[-1])
        value = random.choice(known) if known and random.random() < 0.4 else value
        if edited := typed(replaced(data, path, value)):
            return edited
    return spec


def random_platform(random, keep=lambda spec: True, *, mistakes=True, parts=8, edits=6, **fields):
    """Each merge and each edit stays only if `keep` holds after it."""
    chosen = random.choices(_parts(mistakes), k=parts)
    spec = typed(data_of(**fields))

    def step(spec, candidate):
        return candidate if candidate and keep(candidate) else spec

    def with_part(spec, part):
        return step(spec, typed(merged(part, spec.model_dump(exclude_defaults=True))))

    spec = reduce(with_part, chosen, spec)
    for _ in range(edits):
        spec = step(spec, _edited(spec, random))
    return spec


def platforms(*args, **options):
    randoms = st.randoms(use_true_random=True)
    return randoms.map(lambda random: random_platform(random, *args, **options))
