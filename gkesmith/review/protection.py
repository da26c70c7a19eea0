"""What keeps a resource from being deleted."""

from gkesmith.review.facts import facts_of
from gkesmith.review.output import Stack
from gkesmith.review.values import Json, first, is_on

_FLAGS = (
    "deletion_protection",
    "deletion_protection_enabled",
    "settings.deletion_protection_enabled",
)


def prevents_destroy(resource: Json) -> bool:
    return is_on(first(resource, "lifecycle.prevent_destroy"))


def is_guarded(base: Stack, head: Stack, old_address: str) -> bool:
    """Whether the stack's guard trips as this resource leaves the code."""
    before, after = (_listed_by(stack.guard) for stack in (base, head))
    gone = {address for key, address in before.items() if key not in after}
    return head.guard is not None and old_address in gone


def _listed_by(guard: Json | None) -> Json:
    listed = (guard or {}).get("for_each")
    return listed if isinstance(listed, dict) else {}


def protection_flags(resource_type: str, config: Json) -> list[str]:
    facts = facts_of(resource_type)
    on = [x for x in _FLAGS if is_on(first(config, x, facts.get(x, {}).get("default")))]
    return on + ["deletion_policy"] * (config.get("deletion_policy") == "PREVENT")
