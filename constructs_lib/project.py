"""The root construct, which every other lives in."""

import sys
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from constructs_lib import rules
from constructs_lib.bindings import Construct, IConstruct, IValidation, cdktf, google, jsii
from constructs_lib.component import Component, Element
from constructs_lib.layout.paths import path_expression
from constructs_lib.problems import Problem, Refused
from constructs_lib.providers import REQUIRED_PROVIDERS, TimeSleep
from constructs_lib.spec import PlatformSpec, ProjectSpec
from constructs_lib.text import literal


def require_valid(platform: PlatformSpec) -> None:
    """Raise `Refused` if a rule finds an error; print any warnings."""
    problems = rules.check(platform)
    if any(problem.severity == "error" for problem in problems):
        raise Refused(problems)
    for warning in problems:
        print(warning, file=sys.stderr)


class Project(Component):
    """A Google Cloud project in a stack: its provider, its APIs, and the rules' run at synth."""

    def __init__(self, scope: Construct, spec: ProjectSpec) -> None:
        super().__init__(scope, "gkesmith project", [""])
        self.project = self
        self.stack = cdktf.TerraformStack.of(scope)
        own = ProjectSpec.model_construct(**{n: getattr(spec, n) for n in ProjectSpec.model_fields})
        self.settings = literal(own)
        self.spec = PlatformSpec.model_construct(**vars(own.model_copy(deep=True)))
        """All that the constructs were given, which is what the rules see."""
        self.checked = False
        self.resources: dict[str, Element] = {}
        """Every resource and data source, by its Terraform address."""
        self.addresses: dict[Element, str] = {}
        self.dependencies: defaultdict[Element, set[Element]] = defaultdict(set)
        self.moves: list[tuple[str, str]] = []
        self.data_holders: dict[str, str] = {}
        """The first address of each resource that holds data, to its present one."""
        self.parts: dict[str, Component] = {}
        """The constructs that publish facts, by `SECTION.KEY`."""
        self._pending: deque[Callable[[], object]] = deque()
        self._last: deque[Callable[[], object]] = deque()
        self._configure_terraform()
        for service in sorted(set(self.settings.apis)):
            self.api(service)
        hook, leaf = _SynthHook(self), Construct(self, "hook")
        cdktf.Aspects.of(leaf).add(hook)
        leaf.node.add_validation(hook)

    def _configure_terraform(self) -> None:
        settings = self.settings
        if settings.state_bucket:
            # Unescaped, as Terraform reads no templates in a backend.
            prefix = f"{self.spec.state_prefix}/{self.stack.node.id}".strip("/")
            cdktf.GcsBackend(self.stack, bucket=settings.state_bucket, prefix=prefix)
        provider_class = google.provider.GoogleProvider
        if not any(
            isinstance(p, provider_class) and not p.alias for p in self.stack.all_providers()
        ):
            key_file = settings.credentials_file
            credentials = f"${{file({path_expression(key_file)})}}" if key_file else None
            provider_class(self, "google", project=settings.project, credentials=credentials)
        self.require_provider("google")

    @property
    def id(self) -> str:
        return self.settings.project

    @property
    def labels(self) -> dict[str, str] | None:
        return self.settings.labels or None

    @property
    def protected(self) -> bool:
        return self.settings.deletion_protection

    def lifecycle(
        self,
        *,
        protect: bool = False,
        ignore: list[str] | None = None,
        follows: Element | None = None,
    ) -> cdktf.TerraformResourceLifecycle | None:
        """`follows` names a parent whose replacement takes this resource with it."""
        protect = protect and self.protected
        if not (protect or ignore or follows):
            return None
        return cdktf.TerraformResourceLifecycle(
            prevent_destroy=protect or None,
            ignore_changes=ignore or None,
            replace_triggered_by=[f"{self.addresses[follows]}.id"] if follows else None,
        )

    def api(self, service: str) -> Element | None:
        """What to wait for before using an API, such as `compute`."""
        if not self.settings.enable_apis:
            return None
        service = service if "." in service else f"{service}.googleapis.com"
        name = service.removesuffix(".googleapis.com").replace(".", "_")

        def enable() -> Element:
            enabled = self.declare(
                google.project_service.ProjectService,
                name,
                project=self.id,
                service=service,
                disable_on_destroy=False,
            )
            wait = self.variable("api_wait", "The time that a new API takes to answer.", "60s")
            return self.after(self.declare(TimeSleep, f"api_{name}", create=wait), enabled)

        return self.once(f"api {service}", enable)

    def variable(self, name: str, description: str, default: Any = None, **options: Any) -> str:
        """A Terraform variable, declared once. It is a string unless `type` says otherwise."""

        def declare() -> None:
            settings = {"type": "string", "description": description, "default": default} | options
            cdktf.TerraformVariable(self, f"var.{name}", **settings).override_logical_id(name)

        self.once(f"var.{name}", declare)
        return f"${{var.{name}}}"

    def require_provider(self, name: str) -> None:
        source, version = REQUIRED_PROVIDERS[name]
        path, pin = f"terraform.required_providers.{name}", {"source": source, "version": version}
        self.once(path, lambda: self.stack.add_override(path, pin))

    def register(self, address: str, element: Element) -> None:
        if self.resources.setdefault(address, element) is not element:
            raise ValueError(f"Two resources would have the address {address}.")
        self.addresses[element] = address

    def fact(self, reference: str) -> Any:
        part, _, name = reference.rpartition(".")
        return getattr(self.parts[part], name)

    def later(self, step: Callable[[], object]) -> None:
        """Run `step` once every construct exists, so that their order does not matter."""
        self._pending.append(step)

    def last(self, step: Callable[[], object]) -> None:
        """Run `step` after those of `later`, which may still declare resources."""
        self._last.append(step)

    def finish(self) -> None:
        """Check the whole platform and wire it up. Synth calls this."""
        if not self.checked:
            require_valid(self.spec)
        while self._pending or self._last:
            (self._pending or self._last).popleft()()
        self.checked = True
        while self.dependencies:
            element, earlier = self.dependencies.popitem()
            if earlier:
                addresses = sorted(self.addresses[item] for item in earlier)
                element.depends_on = [*(element.depends_on or []), *addresses]
        if self.moves:
            moved = [{"from": old, "to": new} for old, new in sorted(self.moves)]
            self.stack.add_override("moved", moved)
        if self.protected:
            self._guard_against_removal()

    def _guard_against_removal(self) -> None:
        """A resource's own `prevent_destroy` leaves the code with it. This one stays."""
        guard = {"for_each": self.data_holders or "${{}}", "lifecycle": {"prevent_destroy": True}}
        self.stack.add_override("resource.terraform_data.deletion_protection", guard)


@jsii.implements(cdktf.IAspect, IValidation)
class _SynthHook:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._problems: list[Problem] = []

    def visit(self, node: IConstruct) -> None:
        try:
            self._project.finish()
        except Refused as refusal:
            self._problems = refusal.problems

    def validate(self) -> list[str]:
        return [str(problem) for problem in self._problems]
