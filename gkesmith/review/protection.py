"""What keeps a resource from being deleted."""

from gkesmith.review.facts import facts_of
from gkesmith.review.values import Json, first, is_on

_FLAGS = (
    "deletion_protection",
    "deletion_protection_enabled",
    "settings.deletion_protection_enabled",
)


def prevents_destroy(resource: Json) -> bool:
    return is_on(first(resource, "lifecycle.prevent_destroy"))


def protection_flags(resource_type: str, config: Json) -> list[str]:
    facts = facts_of(resource_type)
    on = [x for x in _FLAGS if is_on(first(config, x, facts.get(x, {}).get("default")))]
    return on + ["deletion_policy"] * (config.get("deletion_policy") == "PREVENT")
