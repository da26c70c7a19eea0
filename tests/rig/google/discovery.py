"""Routes and request schemas, from the discovery documents in google-api-python-client."""

import json
import re
from functools import cache

from googleapiclient.discovery_cache import get_static_doc

from .calls import HANDLERS, Refusal, not_played

VERSIONS = {"sqladmin": "v1beta4"}
# The provider sends these by itself, though the documents lack them.
IGNORED = {
    ("Network", "fingerprint"),
    ("RouterNat", "initialNatIps"),
    ("NetworkRoutingConfig", "deleteBgpAlwaysCompareMed"),
}
JSON_TYPES = {"object": dict, "array": list, "boolean": bool}


@cache
def document(api):
    text = get_static_doc(api, VERSIONS.get(api, "v1"))
    if not text:
        raise not_played(f"the {api} API")
    return json.loads(text)


def methods(resource):
    yield from resource.get("methods", {}).values()
    for child in resource.get("resources", {}).values():
        yield from methods(child)


@cache
def routes(api):
    found = []
    for method in methods(document(api)):
        if method["id"] in HANDLERS:
            template = document(api)["servicePath"] + method.get("flatPath", method["path"])
            found.append((re.compile(re.sub(r"\{[^}]+\}", "[^/:]+", template)), method))
    return found


def find_method(api, http_method, path):
    for pattern, method in routes(api):
        if method["httpMethod"] == http_method and pattern.fullmatch(path):
            return method
    raise not_played(f"{http_method} {path} of the {api} API")


def fields(api, schema):
    return document(api)["schemas"][schema]["properties"]


def parse(api, schema, value, where="body"):
    """The value as Google would store it. Refuses what the schema lacks."""
    if "$ref" in schema:
        schema = document(api)["schemas"][schema["$ref"]]
    kind = schema["type"]
    if value is None or kind == "any":
        return value
    if not isinstance(value, JSON_TYPES.get(kind, (str, int, float))):
        raise Refusal(f"Invalid value at '{where}': expected {kind}, got {value!r}.")
    if kind == "array":
        return [parse(api, schema["items"], item, f"{where}[]") for item in value]
    if kind == "object":
        return {
            key: parse(api, field_schema(schema, key, where), item, f"{where}.{key}")
            for key, item in value.items()
            if (schema.get("id"), key) not in IGNORED
        }
    if value != "" and value not in schema.get("enum", [value]):
        raise Refusal(f"Invalid value at '{where}': {value!r} is not one of {schema['enum']}.")
    return str(value) if kind == "string" else value  # 64-bit numbers travel as strings


def field_schema(schema, key, where):
    found = schema.get("properties", {}).get(key) or schema.get("additionalProperties")
    if not found:
        raise Refusal(f"Unknown name \"{key}\" at '{where}': Cannot find field.")
    return found
