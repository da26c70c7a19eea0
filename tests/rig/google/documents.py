"""Reading and editing nested JSON objects."""

from copy import deepcopy


def dig(document, dotted, default=None):
    for key in dotted.split("."):
        document = (document or {}).get(key)
    return default if document is None else document


def put(document, dotted, value):
    *parents, leaf = dotted.split(".")
    for key in parents:
        document = document.setdefault(key, {})
    document[leaf] = value


def merge(document, patch):
    """JSON merge patch: objects merge, null removes, and the rest replaces."""
    for key, value in patch.items():
        if value is None:
            document.pop(key, None)
        elif isinstance(value, dict):
            merge(document.setdefault(key, {}), value)
        else:
            document[key] = deepcopy(value)
    return document


def fill(document, defaults):
    """Add what the server chooses for whatever the client left out."""
    for key, value in defaults.items():
        if document.get(key) in (None, "", []):
            document[key] = deepcopy(value)
        elif isinstance(value, dict):
            fill(document[key], value)
    return document


def apply_mask(document, call):
    """Replace the fields that the call's updateMask names."""
    for field in filter(None, call.query.get("updateMask", "").split(",")):
        head, *words = field.split("_")
        dotted = head + "".join(word[0].upper() + word[1:] for word in words)
        put(document, dotted, dig(call.body, dotted))
    for key in [key for key, value in document.items() if value is None]:
        del document[key]
