"""Google service accounts and their project roles."""

from collections.abc import Iterable

from constructs_lib.bindings import google
from constructs_lib.component import Component, Element
from constructs_lib.layout.names import account_id, slug
from constructs_lib.project import Project
from constructs_lib.spec import AccountSpec
from constructs_lib.text import literal


class Account(Component):
    """A service account, new or existing. Roles are only ever added, never taken from others."""

    def __init__(self, scope: Component, stems: list[str], spec: AccountSpec) -> None:
        super().__init__(scope, f"account {stems[-1]}", stems)
        self.spec = spec = literal(spec)
        self.grants: dict[str, Element] = {}
        self.resource = None
        if spec.existing:
            domain = spec.existing.partition("@")[2]
            owner = domain.removesuffix(".iam.gserviceaccount.com")
            self.email = spec.existing
            self.id = f"projects/{self.project.id if owner == domain else owner}"
            self.id += f"/serviceAccounts/{spec.existing}"
        else:
            assert spec.name
            self.resource = self.declare(
                google.service_account.ServiceAccount,
                "",
                project=self.project.id,
                account_id=spec.name,
                display_name=spec.display_name,
            )
            self.after(self.resource, self.project.api("iam"))
            self.email, self.id = self.resource.email, self.resource.name
        self.grant(spec.roles or [])

    @classmethod
    def shared(cls, project: Project, key: str) -> "Account":
        """The account of that key under `accounts`."""

        def declare() -> "Account":
            spec = project.spec.accounts.get(key) or AccountSpec()
            named = spec.model_copy(update={"name": spec.name or account_id(project.spec, key)})
            account = project.parts[f"accounts.{key}"] = cls(project, [key], named)
            return account

        return project.once(f"account {key}", declare)

    def grant(self, roles: Iterable[str]) -> None:
        for role in roles:
            if role not in self.grants:
                member = f"serviceAccount:{self.email}"
                self.grants[role] = grant_project_role(self, role, member)


def grant_project_role(owner: Component, role: str, member: str, prefix: str = "") -> Element:
    grant = owner.declare(
        google.project_iam_member.ProjectIamMember,
        prefix + slug(role.removeprefix("roles/").replace("/", ".")),
        project=owner.project.id,
        role=role,
        member=member,
    )
    return owner.after(grant, owner.project.api("cloudresourcemanager"))
