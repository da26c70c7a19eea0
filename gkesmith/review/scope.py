"""Works out the `${...}` in one side of a stack, as far as the configuration allows."""

import re
from hashlib import sha256
from typing import Any

from gkesmith.review.facts import facts_of
from gkesmith.review.output import Stack, type_of
from gkesmith.review.secrets import is_secret_path
from gkesmith.review.values import Json, Opaque, Steps, at, awaited, steps_of

_TRAVERSAL = r'((?:data\.)?[a-z][\w-]*\.[\w-]+)((?:\.[\w-]+|\[\d+\]|\["[^"]*"\])*)'
_REFERENCE = re.compile(rf"(?<![\w.-]){_TRAVERSAL}")
# An escape, a plain reference, or the start of any other expression.
_TEMPLATE = re.compile(rf"(\$\$\{{|%%\{{)|\$\{{{_TRAVERSAL}\}}|([$%]\{{)")
_NOT_ARGUMENTS = {"depends_on", "lifecycle", "provider", "timeouts"}


def references(value: Any) -> list[str]:
    """What the expressions in raw JSON may name, existing or not."""
    found: list[str] = []
    queue = [value]
    for item in queue:
        if isinstance(item, str):
            found += [name for name, _ in _REFERENCE.findall(item)] if "${" in item else ()
        elif isinstance(item, dict | list):
            queue += item.values() if isinstance(item, dict) else item
    return found


def traversal(entry: object) -> tuple[str, Steps]:
    """An entry of `depends_on` or `replace_triggered_by`, as an address and a path."""
    match = _REFERENCE.search(str(entry))
    return (match[1], steps_of(match[2])) if match else (str(entry), ())


def _digest(*parts: Any) -> str:
    return sha256(repr(parts).encode()).hexdigest()


class Scope:
    """A stack as it stands once applied."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self._configs: dict[str, Json] = {}

    def config(self, address: str) -> Json:
        """The arguments of a resource or data source."""
        if address not in self._configs:
            raw = self.stack.resources.get(address) or self.stack.data_sources.get(address, {})
            config = {k: self.resolved(v) for k, v in raw.items() if k not in _NOT_ARGUMENTS}
            if address.startswith("google_"):
                self._inherit(address, config)
            self._configs[address] = config
        return self._configs[address]

    def _inherit(self, address: str, config: Json) -> None:
        provider = self.stack.providers.get(self.stack.provider_of(address), {})
        facts = facts_of(type_of(address))
        places = () if "location" in config else ("region", "zone")
        for name in ("project", *places):
            if name in provider and (name in facts or not facts):
                config.setdefault(name, self.resolved(provider[name]))
        defaults = self.resolved(provider.get("default_labels"))
        for name in facts.keys() & {"labels", "resource_labels"} if defaults else ():
            own = config.get(name, {})
            both = isinstance(defaults, dict) and isinstance(own, dict)
            config[name] = defaults | own if both else Opaque(str(own), _digest(defaults, own))

    def resolved(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._template(value) if "${" in value or "%{" in value else value
        if isinstance(value, dict):
            return {k: self.resolved(v) for k, v in sorted(value.items()) if v is not None}
        return [self.resolved(item) for item in value] if isinstance(value, list) else value

    def _template(self, text: str) -> Any:
        parts: list[Any] = []
        end = 0
        for match in _TEMPLATE.finditer(text):
            if match[4]:
                return self._expression(text)
            value = match[1][1:] if match[1] else self.lookup(match[2], steps_of(match[3]))
            if match[0] == text:
                return value
            parts += [text[end : match.start()], value]
            end = match.end()
        parts.append(text[end:])
        joined = "".join(str(x).lower() if isinstance(x, bool) else str(x) for x in parts)
        if any(isinstance(part, Opaque) for part in parts):
            return Opaque(joined, _digest(parts), awaited(parts))
        return joined

    def _expression(self, text: str) -> Opaque:
        """Functions are not run. The result stays the same while the text and its inputs do."""
        inputs = [self.lookup(name, steps_of(path)) for name, path in _REFERENCE.findall(text)]
        return Opaque(text, _digest(_REFERENCE.sub("", text), inputs), awaited(inputs))

    def lookup(self, address: str, path: Steps) -> Any:
        kind, _, name = address.partition(".")
        text = "${" + ".".join(map(str, (address, *path))) + "}"
        if address in self.stack.resources:
            return self.attribute(address, path, text)
        if address in self.stack.data_sources:
            value = self._configured(address, path, text)
            # Its conditions count too, as they hold the checksum of a download.
            conditions = self.resolved(self.stack.data_sources[address].get("lifecycle"))
            identity = _digest(name.partition(".")[0], self.config(address), conditions, path)
            return Opaque(text, identity, self.delays(address)) if value is None else value
        if kind == "var" and name in self.stack.variables:
            variable = self.stack.variables[name]
            value = at(variable.get("default"), path)
            hidden = variable.get("sensitive") or is_secret_path((name, *path))
            return Opaque(text, _digest(text, value)) if hidden or value is None else value
        if kind == "local" and name in self.stack.locals:
            value = self.resolved(self.stack.locals[name])
            return Opaque(text, _digest(value, path), awaited(value))
        return Opaque(text, text)

    def attribute(self, address: str, path: Steps, text: str) -> Any:
        value = self._configured(address, path, text)
        return Opaque(text, _digest(address, path)) if value is None else value

    def delays(self, data_source: str) -> tuple[str, ...]:
        """The resources whose changes put off reading it until the apply."""
        return ()

    def _configured(self, address: str, path: Steps, text: str) -> Any:
        config, type_ = self.config(address), type_of(address)
        if type_ == "google_service_account" and path in (("email",), ("member",)):
            # The provider works these two out while it plans.
            parts = [config.get("account_id"), config.get("project")]
            if all(isinstance(part, str) for part in parts):
                email = "{}@{}.iam.gserviceaccount.com".format(*parts)
                return email if path == ("email",) else f"serviceAccount:{email}"
        value = at(config, path) if path else None
        fact = facts_of(type_).get(_fact_path(type_, path), {})
        showable = fact and not fact.get("sensitive") and not isinstance(value, dict | list)
        if value is None or ((showable or type_ == "data") and not is_secret_path(path)):
            return value
        return Opaque(text, _digest(value), awaited(value))  # A secret stays one under any name.


def _fact_path(type_: str, path: Steps) -> str:
    """Up to the attribute, without the key of a map."""
    names = [step for step in path if isinstance(step, str)]
    dotted = ".".join(names)
    return dotted if dotted in facts_of(type_) else ".".join(names[:-1])
