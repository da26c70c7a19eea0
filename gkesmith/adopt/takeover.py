"""Matches a deployment to an old state, and works out what must be carried over."""

import json
import re
from collections import Counter
from typing import Any

from constructs_lib.problems import Problem
from gkesmith.adopt.differences import as_arguments, differences, dotted
from gkesmith.adopt.identity import identity
from gkesmith.adopt.including import AdoptedStack
from gkesmith.adopt.old_state import CLUSTER, POOL, Existing
from gkesmith.adopt.record import Adoption, ExistingAccount, Kept, Password
from gkesmith.adopt.stated import CHANNEL, PUBLIC_ACCESS, stated_attributes
from gkesmith.adopt.verdicts import SQL, VM, harm, is_ours_to_choose
from gkesmith.reading import Deployment
from gkesmith.review.edits import Edit
from gkesmith.review.facts import facts_of
from gkesmith.review.output import Stack, type_of
from gkesmith.review.scope import Scope, references
from gkesmith.review.values import Json, Steps, at, every, first, steps_of
from gkesmith.review.wording import value

ACCOUNT, FILESTORE = "google_service_account", "google_filestore_instance"
# A new one while an old one of its group is left behind is a replacement in all but name.
_VITAL = (
    *((kind,) for kind in (CLUSTER, POOL, SQL, VM)),
    ("google_compute_network",),
    ("google_compute_subnetwork",),
    ("google_compute_disk", FILESTORE),
)
_ACCOUNT_USES: tuple[Steps, ...] = (
    ("node_config", "service_account"),
    ("cluster_autoscaling", "auto_provisioning_defaults", "service_account"),
    ("metadata", "annotations", "iam.gke.io/gcp-service-account"),
)
_FIX = "Make the deployment describe what exists. You can change it once it is adopted."


class Takeover:
    def __init__(self, deployment: Deployment, document: Json, existing: list[Existing]) -> None:
        self.deployment, self.existing, self._document = deployment, existing, document
        self.project = deployment.platform.project
        self.adoption = Adoption(version=1, project=self.project)
        self.problems: list[Problem] = []
        self.updates: dict[str, list[Edit]] = {}
        self._stated = set(stated_attributes(deployment))
        # Each step lets more resources match, as their identities hold the names of others.
        for step in (self._keep_names, self._keep_accounts, self._keep_passwords, self._compare):
            self._match()
            step()
        self._refuse_successors()
        self.adoption.imports = {address: self._ids[address] or "" for address in self.matches}
        roots = {".".join(each.address.split(".")[:2]) for each in existing}
        self.adoption.forget = sorted(
            {re.split(r"[\[ ]", x)[0] for x in roots} - self.resources.keys()
        )

    def _match(self) -> None:
        document = AdoptedStack(self._document, self.deployment, self.adoption).document
        self.resources = Stack("", document).resources
        # Terraform only knows an account's full name after the apply.
        name = rf"projects/{self.project}/serviceAccounts/${{\1.email}}"
        text = re.sub(rf"\$\{{({ACCOUNT}\.[\w-]+)\.name\}}", name, json.dumps(document))
        self.config = Scope(Stack("", json.loads(text))).config
        self._ids = {a: identity(type_of(a), self.config(a), self.project) for a in self.resources}
        ours = Counter((type_of(address), found) for address, found in self._ids.items())
        theirs: dict[tuple[str, str | None], list[Existing]] = {}
        for each in self.existing:
            theirs.setdefault((each.type, self.id_of(each)), []).append(each)
        self.matches: dict[str, Existing] = {}
        for address, found in self._ids.items():
            same = theirs.get((type_of(address), found), []) if found else []
            # A state does not say which cluster holds a Kubernetes object.
            is_sure = (
                address.startswith("google_") or len(same) == ours[type_of(address), found] == 1
            )
            if same and is_sure:
                self.matches[address] = same[0]

    def id_of(self, existing: Existing) -> str | None:
        return identity(existing.type, existing.attributes, self.project)

    def new(self, *kinds: str) -> list[str]:
        unmatched = (address for address in self.resources if address not in self.matches)
        return [address for address in unmatched if not kinds or type_of(address) in kinds]

    def left(self, *kinds: str) -> list[Existing]:
        unmatched = (each for each in self.existing if each not in self.matches.values())
        return [each for each in unmatched if not kinds or each.type in kinds]

    def _keep(self, address: str, attribute: str, kept: Any, why: str, **options: Any) -> None:
        declared = at(self.resources[address], steps_of(attribute))
        if declared != kept:
            entry = Kept(declared=declared, kept=kept, why=why, **options)
            self.adoption.kept.setdefault(address, {}).setdefault(attribute, entry)

    def _keep_names(self) -> None:
        why = "Another name would replace it."
        for address in self.new(SQL):
            suffixed = re.compile(re.escape(str(self._ids[address])) + "-[0-9a-f]{8}")
            match [each for each in self.left(SQL) if suffixed.fullmatch(str(self.id_of(each)))]:
                case [server]:
                    self._keep(address, "name", server.attributes["name"], why)
        for pool in (each for each in self.left(POOL) if each.is_part):
            system = f"{str(self.id_of(pool)).rpartition('/')[0]}/system"
            for address in self.new(POOL):
                if self._ids[address] == system:
                    self._keep(address, "name", pool.attributes["name"], why)

    def _keep_accounts(self) -> None:
        """For an account that we would create, find the one that its users have now."""
        named = {account.name for account in self.deployment.platform.accounts.values()}
        managed = {each.attributes.get("email"): each for each in self.left(ACCOUNT)}
        for address in self.new(ACCOUNT):
            declared = self.resources[address]["account_id"]
            emails = {
                email
                for user, old in self.matches.items()
                for path in _ACCOUNT_USES
                if at(self.resources[user], path) == f"${{{address}.email}}"
                and (type_of(user), path[0]) != (CLUSTER, "node_config")  # That of any one pool.
                and not old.is_part
                and "@" in (email := str(at(old.attributes, path)))
            }
            if len(emails) != 1 or declared in named:
                continue
            if old := managed.pop(email := emails.pop(), None):
                why = "Another account would replace the pools that run as it."
                self._keep(address, "account_id", old.attributes["account_id"], why)
            else:
                self.adoption.accounts[address] = ExistingAccount(declared=declared, email=email)

    def _keep_passwords(self) -> None:
        for address, old in self.matches.items():
            if old.type != "google_sql_user":
                continue
            password = old.attributes.get("password")
            source = min(references(self.resources[address].get("password")), default="")
            given = self.deployment.secrets.get(source.removeprefix("var."))
            if given and password and given != password:
                why = "The deployment gives another password than the one in use."
                self._refuse("other-password", (address,), why, _FIX)
            elif type_of(source) == "random_password" and password:
                place = Password(instance=old.attributes["instance"], user=old.attributes["name"])
                self.adoption.passwords[source] = place
            elif type_of(source) == "random_password":
                why = "The state does not hold the password in use, so a new one would be set."
                fix = "Give it as `administrator_password`, or through `password_variable`."
                self._refuse("other-password", (address,), why, fix)

    def _compare(self) -> None:
        for address, old in sorted(self.matches.items()):
            self._keep_running(address, old.attributes)
        self._match()
        for address, old in self.matches.items():
            config, current = self.config(address), as_arguments(old.type, old.attributes)
            ignored = every(self.resources[address], "lifecycle.ignore_changes")
            for edit in differences(old.type, old.attributes, config, ignored):
                effect = harm(old.type, edit, current, config)
                is_ours = old.is_part or is_ours_to_choose(old.type, edit, current, config)
                if not effect:
                    self.updates.setdefault(address, []).append(edit)
                elif is_ours and not edit.hidden and (address, edit.name) not in self._stated:
                    path = _whole(old.type, edit.path, current, config)
                    attribute = ".".join(str(step) for step in path if step != 0)
                    self._keep(address, attribute, at(current, path), f"A change would {effect}.")
                else:
                    was, wanted = (
                        ("hidden",) * 2 if edit.hidden else map(value, (edit.old, edit.new))
                    )
                    why = (
                        f"It is {was} now, and the deployment gives {wanted}. That would {effect}."
                    )
                    self._refuse("would-replace", (address, edit.name), why, _FIX)

    def _keep_running(self, address: str, old: Json) -> None:
        """Updates that look harmless in a plan."""
        config = self.config(address)
        if type_of(address) == CLUSTER:
            if config.get("remove_default_node_pool"):
                # An import reads it as off, and turning it on deletes any pool `default-pool`.
                self.adoption.ignore_changes[address] = ["remove_default_node_pool"]
            if config.get("min_master_version") == "latest":
                why = "The provider only takes `latest` for a new cluster."
                self._keep(address, "min_master_version", None, why)
            if first(old, CHANNEL) == "UNSPECIFIED" and (address, CHANNEL) not in self._stated:
                self._keep(address, CHANNEL, "UNSPECIFIED", "A channel would upgrade the nodes.")
        elif type_of(address) == POOL:
            cluster = min(references(self.resources[address]["cluster"]), default="")
            upgrades = "management.auto_upgrade"
            if CHANNEL in self.adoption.kept.get(cluster, {}) and first(old, upgrades) is False:
                why = "Upgrades would recreate its nodes."
                self._keep(address, upgrades, False, why, needs=(cluster, CHANNEL))
        elif type_of(address) == FILESTORE:
            name = "networks.reserved_ip_range"
            if first(old, name) == first(config, name):
                why = "An import cannot read the range, so naming it would replace the share."
                self._keep(address, name, None, why)
        elif type_of(address) == SQL:
            is_public = PUBLIC_ACCESS[0]
            if first(old, is_public) and (address, is_public) not in self._stated:
                for name in PUBLIC_ACCESS:
                    kept = at(as_arguments(SQL, old), steps_of(name))
                    self._keep(address, name, kept, "Clients may use its public address.")
        elif re.fullmatch(r"google_compute_firewall\.nfs_.+_clients", address):
            allowed = as_arguments(type_of(address), old).get("allow", [])
            if not all(rule.get("ports") for rule in allowed):
                why = "The running NFS server has random ports, which fewer would cut off."
                self._keep(address, "allow", allowed, why)

    def _refuse_successors(self) -> None:
        if not self.matches:
            why = "Nothing that the deployment describes is in this state."
            self._refuse("no-match", (), why, "Give the variables that the state was built with.")
        for kinds in _VITAL:
            if left := [str(self.id_of(each)) for each in self.left(*kinds)]:
                for address in self.new(*kinds):
                    why = f"{self._ids[address]} would be created, and replace {' or '.join(left)}."
                    self._refuse("would-replace", (address,), why, _FIX)

    def _refuse(self, rule: str, path: tuple[str, ...], why: str, fix: str) -> None:
        problem = Problem(rule, path, None, why, fix, file=str(self.deployment.file))
        self.problems += [] if problem in self.problems else [problem]


def _whole(kind: str, path: Steps, old: Json, new: Json) -> Steps:
    """A map as one value, and a block as one if only one side has it."""
    for length in range(1, len(path)):
        fact = facts_of(kind)[dotted(path[:length])]
        if fact["kind"] == "map" or None in (at(old, path[:length]), at(new, path[:length])):
            return path[:length]
    return path
