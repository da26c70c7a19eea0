"""Puts an adoption into a synthesized stack. An entry whose resource has gone is left out."""

import json
import re
from typing import Any

from constructs_lib.layout.paths import from_project_folder
from constructs_lib.problems import Problem
from constructs_lib.text import literal, quoted
from gkesmith.adopt.record import Adoption, Kept, Password
from gkesmith.adopt.stated import stated_attributes
from gkesmith.reading import Deployment
from gkesmith.review.values import Json, Steps, at, listed, steps_of

_ADDRESS = re.compile(r"(?<=\$\{)\w+\.[\w-]+")


class AdoptedStack:
    def __init__(self, document: Json, deployment: Deployment, adoption: Adoption) -> None:
        self.document: Json = json.loads(json.dumps(document))
        self.warnings: list[Problem] = []
        self._deployment, self._adoption = deployment, adoption
        self._moves = {move["from"]: move["to"] for move in listed(document.get("moved"))}
        self._use_existing_accounts()
        for address, password in adoption.passwords.items():
            self._keep_password(address, password)
        for address, names in adoption.ignore_changes.items():
            lifecycle = (self._block(address) or {}).setdefault("lifecycle", {})
            if (ignored := lifecycle.get("ignore_changes", [])) != "all":
                lifecycle["ignore_changes"] = ignored + names
        self._keep_values()
        self._import()
        self.document["//"] = self.document.get("//", {}) | {"adopted": True}

    def _present(self, address: str) -> str:
        """Where `renamed_from` has moved it."""
        for _ in self._moves:
            address = self._moves.get(address, address)
        return address

    def _block(self, address: str) -> Json | None:
        kind, _, name = self._present(address).partition(".")
        block: Json | None = self.document.get("resource", {}).get(kind, {}).get(name)
        return block

    def _substitute(self, address: str, attributes: dict[str, str]) -> None:
        """Take a resource out, and put these texts where its attributes were used."""
        address, resources = self._present(address), self.document["resource"]
        kind, _, name = address.partition(".")
        del resources[kind][name]
        if not resources[kind]:
            del resources[kind]
        for block in (block for named in resources.values() for block in named.values()):
            if address in block.get("depends_on", ()):
                block["depends_on"].remove(address)
        text = json.dumps(self.document)
        for attribute, value in attributes.items():
            text = text.replace(f"${{{address}.{attribute}}}", json.dumps(value)[1:-1])
        self.document = json.loads(text)

    def _use_existing_accounts(self) -> None:
        for address, account in self._adoption.accounts.items():
            if at(self._block(address), ("account_id",)) == account.declared:
                email = literal(account.email)
                name = f"projects/{self._adoption.project}/serviceAccounts/{email}"
                self._substitute(address, {"email": email, "name": name})

    def _keep_password(self, address: str, password: Password) -> None:
        """An import reads no password, so the first apply copies it from state to state."""
        if self._block(address) is None:
            return
        name = f"{address.partition('.')[2]}_password"
        # Unlike `input`, this attribute is not copied to one that a plan would show.
        self._substitute(address, {"result": f"${{terraform_data.{name}.triggers_replace}}"})
        instance, user = (quoted(literal(text)) for text in (password.instance, password.user))
        found = (
            "[for r in jsondecode(file(var.adopted_state)).resources : [for i in r.instances : "
            f"i.attributes.password if i.attributes.instance == {instance} && "
            f'i.attributes.name == {user}] if r.type == "google_sql_user"]'
        )
        self.document["resource"].setdefault("terraform_data", {})[name] = {
            "triggers_replace": f"${{sensitive(try(flatten({found})[0], null))}}",
            "lifecycle": {
                "ignore_changes": ["triggers_replace"],
                "postcondition": {
                    "condition": "${self.triggers_replace != null}",
                    "error_message": "The first apply reads the database password from the old "
                    "state. Set TF_VAR_adopted_state to the full path of that file.",
                },
            },
        }
        self.document.setdefault("variable", {})["adopted_state"] = {
            "type": "string",
            "description": "The old state file. Only the first apply needs it.",
            "default": from_project_folder(self._adoption.old_state or ""),
        }

    def _keep_values(self) -> None:
        entries = [
            (address, attribute, entry)
            for address, kept in self._adoption.kept.items()
            for attribute, entry in kept.items()
        ]
        stated, held = set(stated_attributes(self._deployment)), set()
        for address, attribute, entry in sorted(entries, key=lambda each: bool(each[2].needs)):
            block, path = self._block(address), steps_of(attribute)
            if block is None or (entry.needs and entry.needs not in held):
                continue
            declared, kept = at(block, path), literal(entry.kept)
            is_stated = (self._present(address), attribute) in stated
            if declared == self._renamed(entry.declared) and not is_stated:
                declared = _put(block, path, kept)
            if declared == kept:
                held.add((address, attribute))
            else:
                self._warn(address, attribute, entry)

    def _renamed(self, value: Any) -> Any:
        return json.loads(_ADDRESS.sub(lambda found: self._present(found[0]), json.dumps(value)))

    def _warn(self, address: str, attribute: str, entry: Kept) -> None:
        why = f"The deployment now asks for another value, which takes effect. {entry.why}"
        fix = "If you mean that, delete this entry. If not, undo the edit."
        path, file = ("kept", address, attribute), str(self._deployment.adoption_file)
        self.warnings.append(Problem("no-longer-kept", path, entry.kept, why, fix, "warning", file))

    def _import(self) -> None:
        imports = [
            {"to": self._present(address), "id": literal(identity)}
            for address, identity in sorted(self._adoption.imports.items())
            if self._block(address) is not None
        ]
        # Should the stack ever meet the old state, these keep it from destroying what is there.
        removed = [
            {"from": address, "lifecycle": {"destroy": False}}
            for address in self._adoption.forget
            if self._block(address) is None and address not in self._moves
        ]
        self.document |= {k: v for k, v in (("import", imports), ("removed", removed)) if v}


def _put(block: Json, path: Steps, value: Any) -> Any:
    """Returns what is there afterwards: nothing, if the enclosing block has gone."""
    holder = next(iter(listed(at(block, path[:-1]))), None)
    if not isinstance(holder, dict):
        return None
    holder.pop(path[-1], None)
    if value is not None:
        holder[path[-1]] = value
    return value
