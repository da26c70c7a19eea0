"""The deployer Job."""

import hashlib
import json
import re

from constructs_lib.bindings import cdktf, kubernetes
from constructs_lib.component import Component, Element
from constructs_lib.identity import ServiceAccounts
from constructs_lib.kubernetes_cluster import KubernetesCluster
from constructs_lib.layout.workloads import job_identity, job_secret_name
from constructs_lib.spec import JobSpec, Ref
from constructs_lib.text import literal

_POD = "spec[0].template[0].spec[0]"
_SET_BY_AUTOPILOT = [
    "metadata[0].annotations",
    f"{_POD}.container[0].resources",
    f"{_POD}.container[0].security_context",
    f"{_POD}.security_context",
    f"{_POD}.toleration",
]


def _inputs_hash(spec: JobSpec) -> str:
    inputs = spec.model_dump(exclude={"timeout_seconds", "roles"}, exclude_defaults=True)
    # A token's number depends on what else the app holds.
    text = re.sub(r"TfToken\[[^]]*]", "", json.dumps(inputs, sort_keys=True))
    return hashlib.sha256(text.encode()).hexdigest()[:8]


class DeployerJob(Component):
    """A Job that starts once the whole platform stands. The deploy waits for it to succeed."""

    def __init__(self, cluster: KubernetesCluster, key: str, spec: JobSpec) -> None:
        super().__init__(cluster, f"job {key}", cluster.stems_with(f"job_{key}"))
        cluster.workloads.jobs[key] = spec
        self.identity = ServiceAccounts(cluster, "job", key, f"{key}-job", job_identity(key, spec))
        self.spec = spec = literal(spec)
        self.key = key
        self.secret = self._secret_for_refs(cluster)
        jobs = kubernetes.job
        pod = jobs.JobSpecTemplateSpec(
            service_account_name=self.identity.name,
            restart_policy="Never",
            container=[self._container()],
        )
        self.resource = self.declare(
            jobs.Job,
            "",
            provider=cluster.kubernetes,
            # A new name is what makes a changed Job run again.
            metadata=jobs.JobMetadata(name=f"{key}-{_inputs_hash(spec)}", namespace=spec.namespace),
            spec=jobs.JobSpec(
                backoff_limit=spec.backoff_limit,
                completions=1,
                template=jobs.JobSpecTemplate(metadata=jobs.JobSpecTemplateMetadata(), spec=pod),
            ),
            wait_for_completion=True,
            timeouts=jobs.JobTimeouts(create=f"{spec.timeout_seconds}s"),
            lifecycle=cdktf.TerraformResourceLifecycle(
                ignore_changes=_SET_BY_AUTOPILOT if cluster.autopilot else None,
                replace_triggered_by=[self.project.addresses[self.secret]] if self.secret else None,
            ),
        )
        cluster.holds(self.resource, spec.namespace)
        self.project.last(self._start_after_everything)

    def _secret_for_refs(self, cluster: KubernetesCluster) -> Element | None:
        refs = {name: value.ref for name, value in self.spec.env.items() if isinstance(value, Ref)}
        if not refs:
            return None
        secrets, namespace = kubernetes.secret, self.spec.namespace
        secret = self.declare(
            secrets.Secret,
            "",
            provider=cluster.kubernetes,
            metadata=secrets.SecretMetadata(name=job_secret_name(self.key), namespace=namespace),
        )

        def fill() -> None:
            secret.data = {name: self.project.fact(ref) or "" for name, ref in refs.items()}

        self.project.later(fill)
        return cluster.holds(secret, namespace)

    def _container(self) -> "kubernetes.job.JobSpecTemplateSpecContainer":
        jobs, spec = kubernetes.job, self.spec
        resources = jobs.JobSpecTemplateSpecContainerResources(
            requests=spec.requests or None, limits=spec.limits or None
        )
        return jobs.JobSpecTemplateSpecContainer(
            name=self.key,
            image=spec.image,
            command=spec.command or None,
            args=spec.args or None,
            env=[self._variable(name, value) for name, value in sorted(spec.env.items())] or None,
            resources=resources if spec.requests or spec.limits else None,
        )

    def _variable(
        self, name: str, value: str | Ref
    ) -> "kubernetes.job.JobSpecTemplateSpecContainerEnv":
        jobs = kubernetes.job
        if isinstance(value, str):
            return jobs.JobSpecTemplateSpecContainerEnv(name=name, value=value)
        entry = jobs.JobSpecTemplateSpecContainerEnvValueFromSecretKeyRef(
            name=job_secret_name(self.key), key=name
        )
        source = jobs.JobSpecTemplateSpecContainerEnvValueFrom(secret_key_ref=entry)
        return jobs.JobSpecTemplateSpecContainerEnv(name=name, value_from=source)

    def _start_after_everything(self) -> None:
        """Nothing says what its image needs. Whatever another resource waits for is implied."""
        project = self.project
        resources = {
            element: address
            for address, element in project.resources.items()
            if not address.startswith(("data.", "kubernetes_job.", "local_file."))
        }
        implied = set().union(*(project.dependencies.get(element, ()) for element in resources))
        self.after(self.resource, resources.keys() - implied)
