"""Rules that refuse, offline, what Google would refuse during an apply."""

from collections.abc import Iterator

from constructs_lib.problems import Problem
from constructs_lib.rules.catalog import KIND_WARNINGS, RULES
from constructs_lib.rules.paths import ROOT
from constructs_lib.rules.rule import Rule
from constructs_lib.rules.secrets import may_be_secret
from constructs_lib.rules.site import Site
from constructs_lib.rules.wording import nearest
from constructs_lib.spec import PlatformSpec
from constructs_lib.text import is_token

__all__ = ["RULES", "check"]


def check(platform: PlatformSpec) -> list[Problem]:
    """Every error and warning at once, but for the rules that the platform switches off."""
    site = Site(platform)
    problems = list(_switch_problems(platform))
    for rule in RULES.values():
        if rule.required or rule.id not in platform.disabled_rules:
            problems += _problems(rule, site)
    return problems


def _problems(rule: Rule, site: Site) -> Iterator[Problem]:
    for at, why, fix in dict.fromkeys(rule.find(site)):
        value = at.value_in(site.platform)
        if any(map(is_token, (value, why, *at))):
            continue
        if not rule.conceals and (
            may_be_secret(why) or (isinstance(value, str) and may_be_secret(value))
        ):
            # The usual words would quote it, or something made from it.
            value, why, fix = (
                None,
                "This rests on what looks like a secret.",
                "Take the secret out.",
            )
        shown = value if isinstance(value, str | int) and not rule.conceals else None
        yield Problem(rule.id, tuple(at), shown, why, fix, rule.severity)


def _switch_problems(platform: PlatformSpec) -> Iterator[Problem]:
    for at, name in (ROOT / "disabled_rules").each(platform.disabled_rules):
        if name in RULES and RULES[name].required:
            why = "This rule cannot be switched off, as nothing sound can be built past it."
            fix = "Remove it here, and correct what the rule reports."
            yield Problem("disabled-rule", tuple(at), name, why, fix)
        elif name not in RULES and name not in KIND_WARNINGS and not is_token(name):
            fix = nearest(name, [*RULES, *KIND_WARNINGS], "Use the id in a message's brackets.")
            yield Problem("disabled-rule", tuple(at), name, "No rule has this id.", fix)
