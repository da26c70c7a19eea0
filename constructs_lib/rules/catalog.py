"""All rules. A new one needs only its function, in one of these modules."""

from constructs_lib.rules import (
    access,
    clusters,
    config_sync,
    filestore,
    fleet,
    gpus,
    machines,
    maintenance,
    manifests,
    names,
    network,
    places,
    pools,
    postgres,
    project,
    ranges,
    references,
    secrets,
    vms,
    workloads,
)
from constructs_lib.rules.rule import Rule

_MODULES = (
    *(project, references, names, places, network, ranges, clusters, access, maintenance, pools),
    *(machines, gpus, postgres, filestore, vms, manifests, workloads, config_sync, fleet, secrets),
)
TOPICS = [
    (module.__doc__, [found for found in vars(module).values() if isinstance(found, Rule)])
    for module in _MODULES
]
RULES = {rule.id: rule for _, rules in TOPICS for rule in rules}

# A kind reports these itself, as it translates its variables, but they share `disabled_rules`.
KIND_WARNINGS = {
    "no-effect": "A variable of the source is set, but changes nothing.",
    "beta-only": "A variable asks for a setting that the GA provider cannot send.",
    "unpinned-version": "The cluster has neither a fixed version nor a release channel.",
}
