from typing import Any

from constructs_lib.layout.names import region_of
from gkesmith.stacks.kinds.base import Given, Translation


def public_access(var: Given, name: str) -> Given:
    """Null takes the fallback; an empty list means nobody."""
    given = var[name] if var[name].value is not None else var["default_public_access_cidrs"]
    return given.becomes(given.value or [])


def range_name(var: Given, use: str) -> Given:
    existing = var["subnet_names"][f"gke_{use}_range_name"]
    return existing if existing.value else var["prefix"].becomes(f"{var['prefix'].value}-gke-{use}")


def network(var: Given, translation: Translation) -> dict[str, Any]:
    vpc_name = var["vpc_name"].value.strip()
    nat_address = var["nat_address_name"]
    return {
        "name": var["vpc_name"].becomes(vpc_name or None),
        "existing": var["vpc_name"].becomes(bool(vpc_name)),
        "subnets": _subnets(var, translation),
        "nat": {"existing_address": nat_address} if nat_address.value else None,
        "private_services_range": var["database_subnet_cidr"],
        "firewall": {
            "intra-cluster-egress": {
                "name": var["prefix"].becomes(
                    f"gke-{(var['prefix'].value + '-gke')[:36]}-intra-cluster-egress"
                ),
                "direction": "EGRESS",
                "allow": {name: [] for name in ("tcp", "udp", "icmp", "sctp", "esp", "ah")},
                "ranges": [
                    var["gke_control_plane_subnet_cidr"],
                    "gke",
                    f"gke/{range_name(var, 'pods').value}",
                ],
                "target_tags": [var["prefix"].becomes(f"gke-{var['prefix'].value}-gke")],
            }
        },
    }


def _subnets(var: Given, translation: Translation) -> dict[str, Any]:
    names = var["subnet_names"]
    missing = [key for key, name in names.value if not name]
    existing = len(missing) < len(type(names.value).model_fields)
    if existing and missing:
        translation.report(
            "incomplete-subnet-names",
            names.becomes(None),
            "Existing subnets take all four names.",
            f"Add {', '.join(missing)}.",
        )

    def cidr(name: str) -> Given | None:
        # A default says nothing about a subnet that exists already.
        return var[name] if not existing or name in var.value.model_fields_set else None

    ranges = {
        range_name(var, "pods").value: cidr("gke_pod_subnet_cidr"),
        range_name(var, "services").value: cidr("gke_service_subnet_cidr"),
    }
    common = {"existing": names.becomes(existing)}
    return {
        "gke": common
        | {
            "name": names["gke"] if existing else None,
            "cidr": cidr("gke_subnet_cidr"),
            "secondary_ranges": ranges if any(ranges.values()) else None,
        },
        "misc": common
        | {
            "name": names["misc"] if existing else None,
            "cidr": cidr("misc_subnet_cidr"),
            "private_google_access": None if existing else False,
        },
    }


def network_overrides(var: Given) -> dict[str, Any]:
    """Router and NAT settings of the source's that no other platform needs."""
    if var["nat_address_name"].value:
        return {}
    region = region_of(var["location"].value)
    return {
        f"google_compute_router.{region}": {"bgp": {"asn": 64514}},
        f"google_compute_router_nat.{region}": {
            "enable_dynamic_port_allocation": False,
            "enable_endpoint_independent_mapping": True,
            "min_ports_per_vm": 64,
        },
    }
