import ast
import subprocess
import sys

import pytest

from tests.conftest import ROOT

# A module may import from its own layer and those before it.
LAYERS = [
    ("constructs_lib.problems", "constructs_lib.text", "constructs_lib.runtime"),
    ("constructs_lib.spec",),
    ("constructs_lib.layout",),
    ("constructs_lib.rules",),
    ("constructs_lib",),
    ("gkesmith.stacks",),
    ("gkesmith",),
    ("gkesmith.commands",),
]
SOURCES = [file for name in ("constructs_lib", "gkesmith") for file in (ROOT / name).rglob("*.py")]


def layer_of(module):
    matches = [
        (len(prefix), number)
        for number, prefixes in enumerate(LAYERS)
        for prefix in prefixes
        if f"{module}.".startswith(f"{prefix}.")
    ]
    return max(matches)[1] if matches else -1


def imports():
    for file in SOURCES:
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                yield from ((module, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)


def test_imports_point_one_way():
    assert [(a, b) for a, b in imports() if layer_of(b) > layer_of(a)] == []


def test_one_module_imports_the_cdktf_packages():
    importers = {a for a, b in imports() if b.startswith(("cdktf", "constructs."))}
    assert importers == {"constructs_lib.bindings"}


@pytest.mark.parametrize("command", ["check", "convert", "review", "schema", "init"])
def test_offline_commands_load_no_cdktf(command):
    program = f"import sys, gkesmith.commands.{command}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert f"gkesmith.commands.{command}" in loaded
    assert not {"jsii", "constructs_lib.runtime.node"} & set(loaded)
