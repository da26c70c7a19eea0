"""A platform's Terraform outputs."""

from typing import Any

from constructs_lib.bindings import cdktf
from constructs_lib.layout.facts import FACTS, SENSITIVE_FACTS, keys_of, replace_refs
from constructs_lib.project import Project
from constructs_lib.text import literal


def with_explicit_nulls(data: Any) -> Any:
    """CDKTF would drop a None, where the user meant Terraform's null."""
    if isinstance(data, dict):
        return {key: with_explicit_nulls(item) for key, item in data.items()}
    if isinstance(data, list):
        return [with_explicit_nulls(item) for item in data]
    return "${null}" if data is None else data


def declare_outputs(project: Project, outputs: dict[str, Any] | None) -> None:
    for name, data in (_main_facts(project) if outputs is None else outputs).items():
        _declare(project, name, data)


def _declare(project: Project, name: str, data: Any) -> None:
    used: set[str] = set()

    def look_up(reference: str) -> Any:
        used.add(reference.rpartition(".")[2])
        return project.fact(reference)

    value = with_explicit_nulls(replace_refs(literal(data), look_up))
    output = cdktf.TerraformOutput(
        project.stack,
        # The CDKTF CLI shows this id, so it stays bare unless it is taken, as `backend` is.
        f"output.{name}" if project.stack.node.try_find_child(name) else name,
        value="",
        sensitive=bool(used & SENSITIVE_FACTS) or None,
        static_id=True,
    )
    output.override_logical_id(name)
    # As an override, because CDKTF rewrites the keys of a value to snake case.
    output.add_override("value", value)


def _main_facts(project: Project) -> dict[str, Any]:
    outputs: dict[str, Any] = {}
    for section, facts in FACTS.items():
        for key in keys_of(project.spec, section):
            plain = [fact for fact in facts if fact not in SENSITIVE_FACTS]
            entry = {fact: {"ref": f"{section}.{key}.{fact}"} for fact in plain}
            outputs.setdefault(section, {})[key] = entry
    for key in project.spec.postgres:
        outputs[f"postgres_{key}_password"] = {"ref": f"postgres.{key}.password"}
    return outputs
