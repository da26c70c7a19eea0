"""The base of every construct: stable addresses, ordering, and parts that are made on demand."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from constructs_lib.bindings import Construct, cdktf
from constructs_lib.spec.base import Renamable

if TYPE_CHECKING:
    from constructs_lib.project import Project

Element = cdktf.TerraformResource | cdktf.TerraformDataSource
P = ParamSpec("P")
E = TypeVar("E", bound=Element)
T = TypeVar("T")

_HOLDS_DATA = {
    "google_compute_disk",
    "google_container_cluster",
    "google_filestore_instance",
    "google_sql_database_instance",
}


def keys_so_far(key: str, spec: Renamable) -> list[str]:
    return [*spec.renamed_from, key]


@cache
def _terraform_type(element_class: Any) -> str:
    return str(element_class.TF_RESOURCE_TYPE)


class Component(Construct):
    """Names its resources `STEM_SUFFIX`, wherever it stands in the construct tree.

    `stems` ends with the present stem. State at any earlier one is moved along to it.
    """

    project: "Project"

    def __init__(self, scope: Construct, id: str, stems: list[str]) -> None:
        super().__init__(scope, id)
        if isinstance(scope, Component):
            self.project = scope.project
            self.project.checked = False
        self.stems = stems
        self._made: dict[str, Any] = {}

    def stems_with(self, *suffixes: str) -> list[str]:
        """The stems of a child that has had each of these suffixes."""
        return [f"{stem}_{suffix}" for stem in self.stems for suffix in suffixes]

    def declare(
        self,
        element_class: Callable[Concatenate[Construct, str, P], E],
        suffix: str,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> E:
        names = ["_".join(filter(None, (stem, suffix))) for stem in self.stems]
        kind = _terraform_type(element_class)
        element = element_class(self, f"{kind}.{names[-1]}", *args, **kwargs)
        element.override_logical_id(names[-1])
        self.project.require_provider(kind.partition("_")[0])
        if isinstance(element, cdktf.TerraformDataSource):
            self.project.register(f"data.{kind}.{names[-1]}", element)
        else:
            self.project.register(f"{kind}.{names[-1]}", element)
            self.project.moves += pairwise(f"{kind}.{name}" for name in names)
            if kind in _HOLDS_DATA:
                self.project.data_holders[f"{kind}.{names[0]}"] = f"{kind}.{names[-1]}"
        return element

    def once(self, key: str, make: Callable[[], T]) -> T:
        """A part that whoever needs it first creates, and the others share."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made

    def after(self, element: E, *earlier: Element | Iterable[Element] | None) -> E:
        """Order `element` after what Terraform cannot see that it needs."""
        for item in earlier:
            group = item if isinstance(item, Iterable) else [item] if item else []
            self.project.dependencies[element].update(group)
        return element
