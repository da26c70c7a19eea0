"""Maintenance"""

from collections.abc import Iterator
from datetime import datetime

from constructs_lib.rules.paths import At
from constructs_lib.rules.rule import Findings, rule
from constructs_lib.rules.site import Site, each_cluster, each_postgres, once
from constructs_lib.rules.syntax import TIME_OF_DAY, fits
from constructs_lib.spec import MaintenanceSpec

_WEEK = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


def _each_policy(site: Site) -> Iterator[tuple[At, MaintenanceSpec]]:
    return ((at / "maintenance", cluster.spec.maintenance) for at, cluster in each_cluster(site))


def _instant(text: str) -> datetime | None:
    shaped = fits(rf"\d{{4}}-\d\d-\d\dT{TIME_OF_DAY}:\d\d(Z|[-+]{TIME_OF_DAY})", text)
    try:
        return datetime.fromisoformat(text) if shaped else None
    except ValueError:
        return None


@rule(once, required=True)
def time_of_day(site: Site) -> Findings:
    """Maintenance and backups start at `HH:MM`."""
    starts = [(at / "start", policy.start) for at, policy in _each_policy(site)]
    starts += [(at / "backups" / "start", db.spec.backups.start) for at, db in each_postgres(site)]
    for at, start in starts:
        if not fits(rf"{TIME_OF_DAY}|\d:[0-5]\d", start):
            yield at, "This is no time from 00:00 to 23:59.", "Write it like 05:00."


@rule(_each_policy)
def maintenance_window(at: At, policy: MaintenanceSpec) -> Findings:
    """Windows last 4 hours or more, give 48 hours in any 32 days, and do not overlap."""
    days = sorted(map(_WEEK.index, set(policy.days or _WEEK)))
    windows = min(sum((first + n) % 7 in days for n in range(32)) for first in range(7))
    shortest = max(4, -(-48 // windows))
    longest = 24 * min(b - a for a, b in zip(days, [*days[1:], days[0] + 7], strict=True))
    if policy.hours < shortest:
        why = "GKE needs 48 hours in any 32 days, and counts only windows of 4 hours or more."
        yield at / "hours", why, f"Use {shortest} hours or more on these days."
    elif policy.hours > longest:
        yield at / "hours", "A window would run into the next.", f"Use {longest} hours or fewer."


@rule(_each_policy, required=True)
def maintenance_exclusion(at: At, policy: MaintenanceSpec) -> Findings:
    """An exclusion runs forward between two RFC 3339 times."""
    for key, exclusion in policy.exclusions.items():
        start, end = _instant(exclusion.start), _instant(exclusion.end)
        for field, instant in (("start", start), ("end", end)):
            if not instant:
                fix = "Write it like 2027-03-01T00:00:00Z."
                yield at / "exclusions" / key / field, "This is no date with a time and zone.", fix
        if start and end and end <= start:
            fix = f"Use a time after {exclusion.start}."
            yield at / "exclusions" / key / "end", "The exclusion ends before it starts.", fix


@rule(once, warns=True)
def exclusion_limits(site: Site) -> Findings:
    """A cluster has at most 20 exclusions. Three may stop all upgrades, for up to 90 days each;
    the narrower scopes need a release channel."""
    for at, cluster in each_cluster(site):
        at, exclusions = at / "maintenance" / "exclusions", cluster.spec.maintenance.exclusions
        total = [key for key, exclusion in exclusions.items() if exclusion.scope == "NO_UPGRADES"]
        if len(exclusions) > 20 or len(total) > 3:
            why = "GKE is known to take 20 exclusions, of which 3 may be NO_UPGRADES."
            yield at, why, "Remove those that have passed, or merge some."
        for key, exclusion in exclusions.items():
            start, end = _instant(exclusion.start), _instant(exclusion.end)
            if exclusion.scope != "NO_UPGRADES" and cluster.spec.channel == "UNSPECIFIED":
                why = "GKE is known to take this scope only on a release channel."
                yield at / key / "scope", why, "Use NO_UPGRADES, or choose a channel."
            elif exclusion.scope == "NO_UPGRADES" and start and end and (end - start).days > 90:
                why = "GKE is known to hold back all upgrades for 90 days at most."
                yield at / key / "end", why, "End it earlier, or use NO_MINOR_OR_NODE_UPGRADES."
