"""Small typed bindings for the providers that have no package on PyPI that we would trust."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from constructs_lib.bindings import Construct, cdktf

REQUIRED_PROVIDERS = {
    "google": ("hashicorp/google", ">= 6.49, < 8"),
    "http": ("hashicorp/http", "~> 3.4"),
    # From 2.3 on, it fails to configure while the cluster does not exist yet.
    "kubectl": ("alekc/kubectl", ">= 2.1.3, < 2.3"),
    "kubernetes": ("hashicorp/kubernetes", "~> 2.38"),
    "local": ("hashicorp/local", "~> 2.5"),
    "random": ("hashicorp/random", "~> 3.6"),
    "time": ("hashicorp/time", "~> 0.11"),
}


def _set(element: cdktf.TerraformElement, **attributes: Any) -> None:
    for name, value in attributes.items():
        if value is not None:
            element.add_override(name, value)


class KubectlProvider(cdktf.TerraformProvider):
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        alias: str,
        host: str | None = None,
        cluster_ca_certificate: str | None = None,
        token: str | None = None,
        exec: Mapping[str, str] | None = None,
        proxy_url: str | None = None,
        config_path: str | None = None,
        config_context: str | None = None,
    ) -> None:
        source = REQUIRED_PROVIDERS["kubectl"][0]
        super().__init__(
            scope, id, terraform_resource_type="kubectl", terraform_provider_source=source
        )
        self.reference = f"kubectl.{alias}"
        _set(
            self,
            alias=alias,
            # A CRD, or the webhook behind it, needs a moment before it takes objects.
            apply_retry_count=5,
            load_config_file=config_path is not None,
            host=host,
            cluster_ca_certificate=cluster_ca_certificate,
            token=token,
            exec=exec,
            proxy_url=proxy_url,
            config_path=config_path,
            config_context=config_context,
        )


class _Resource(cdktf.TerraformResource):
    TF_RESOURCE_TYPE: ClassVar[str]

    def __init__(self, scope: Construct, id: str, **attributes: Any) -> None:
        super().__init__(scope, id, terraform_resource_type=self.TF_RESOURCE_TYPE)
        _set(self, **attributes)


class _DataSource(cdktf.TerraformDataSource):
    TF_RESOURCE_TYPE: ClassVar[str]

    def __init__(self, scope: Construct, id: str, **attributes: Any) -> None:
        super().__init__(scope, id, terraform_resource_type=self.TF_RESOURCE_TYPE)
        _set(self, **attributes)


class KubectlManifest(_Resource):
    TF_RESOURCE_TYPE = "kubectl_manifest"

    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        provider: KubectlProvider,
        yaml_body: str,
        wait_for: Mapping[str, Any] | None = None,
        server_side_apply: bool = False,
        apply_only: bool = False,
        for_each: str | None = None,
    ) -> None:
        super().__init__(
            scope,
            id,
            provider=provider.reference,
            yaml_body=yaml_body,
            wait_for_rollout=False,
            wait_for=wait_for,
            server_side_apply=server_side_apply or None,
            apply_only=apply_only or None,
            for_each=for_each,
        )


class KubectlFileDocuments(_DataSource):
    TF_RESOURCE_TYPE = "kubectl_file_documents"

    def __init__(self, scope: Construct, id: str, *, provider: KubectlProvider, content: str):
        super().__init__(scope, id, provider=provider.reference, content=content)


class Http(_DataSource):
    TF_RESOURCE_TYPE = "http"

    def __init__(
        self, scope: Construct, id: str, *, url: str, postconditions: Sequence[tuple[str, str]]
    ) -> None:
        checks = [{"condition": test, "error_message": message} for test, message in postconditions]
        super().__init__(scope, id, url=url, lifecycle={"postcondition": checks})


class LocalFile(_Resource):
    TF_RESOURCE_TYPE = "local_file"

    def __init__(self, scope: Construct, id: str, *, filename: str, content: str, mode: str):
        super().__init__(
            scope,
            id,
            filename=filename,
            content=content,
            file_permission=mode,
            directory_permission="0755",
        )


class RandomPassword(_Resource):
    TF_RESOURCE_TYPE = "random_password"

    def __init__(self, scope: Construct, id: str, *, length: int) -> None:
        """Letters and digits only, so that it needs no quoting in a connection string."""
        super().__init__(
            scope, id, length=length, special=False, min_lower=1, min_upper=1, min_numeric=1
        )


class TimeSleep(_Resource):
    TF_RESOURCE_TYPE = "time_sleep"

    def __init__(
        self, scope: Construct, id: str, *, create: str | None = None, destroy: str | None = None
    ) -> None:
        super().__init__(scope, id, create_duration=create, destroy_duration=destroy)
