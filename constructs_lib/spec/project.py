from pydantic import Field

from constructs_lib.spec.base import Key, Spec, Text, Words


class AccountSpec(Spec):
    """A Google service account that clusters, identities or servers share."""

    name: str | None = Field(default=None, description="The account id. Default: `NAME-KEY`.")
    existing: str | None = Field(
        default=None, description="The e-mail address of an account to use in place of a new one."
    )
    display_name: Text | None = Field(default=None, description="Shown in the console.")
    roles: Words | None = Field(
        default=None,
        description="Project roles. Default: those that nodes need if it is a node account, "
        "else none.",
    )


class ProjectSpec(Spec):
    """What every resource of a stack has in common."""

    project: str = Field(description="The Google Cloud project id.")
    region: str = Field(description="The region of everything that names no other.")
    name: str = Field(
        description="Starts the cloud names. In a deployment file it defaults to the file's name."
    )
    labels: dict[str, Text] = Field(
        default={}, description="Cloud labels for every resource that takes them."
    )
    deletion_protection: bool = Field(
        default=True,
        description="Stop any plan that would delete a cluster, database, file share or data disk, "
        "or replace a pool. To tear down, set it to false and deploy once.",
    )
    state_bucket: str | None = Field(
        default=None,
        description="An existing GCS bucket for the state. Without it, the state is "
        "`terraform.STACK.tfstate` beside the output folder.",
    )
    state_prefix: Text = Field(
        default="gkesmith", description="The state lies at `PREFIX/STACK` in that bucket."
    )
    credentials_file: Text | None = Field(
        default=None,
        description="A service account key file, relative to the project folder. "
        "Default: application default credentials.",
    )
    enable_apis: bool = Field(
        default=True, description="Turn on the APIs that the platform needs. They stay on."
    )
    apis: Words = Field(
        default=[], description="Further APIs to turn on, such as `pubsub.googleapis.com`."
    )
    accounts: dict[Key, AccountSpec] = Field(default={}, description="Shared service accounts.")
    disabled_rules: Words = Field(default=[], description="Ids of rules to switch off.")
