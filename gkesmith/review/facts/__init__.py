"""What the providers answered for each edit of each attribute. See tools/provider_facts.py."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Fact = dict[str, Any]

_FILES = {file.stem: file for file in Path(__file__).parent.glob("*.json")}


@cache
def facts_of(resource_type: str) -> dict[str, Fact]:
    """By dotted attribute path. Empty for a type that was not probed."""
    file = _FILES.get(resource_type)
    return dict(json.loads(file.read_bytes())) if file else {}
