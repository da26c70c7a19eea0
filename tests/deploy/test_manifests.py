"""Manifests on a cluster that exists, reached through the auth plugin."""

import pytest
import yaml

from tests.rig import TerraformError, local_cloud
from tests.rig.kubernetes.manifests import crd, namespace, workload

from .deployments import EXISTING_CLUSTER, configuration, synthesize_platform

pytestmark = pytest.mark.slow
URL = "https://example.com/bundle.yaml"
SCRIPT = 'echo "${HOME}" ${1} $${twice} %{http_code} \\d é'


def bundle(name):
    """Each object comes before the one that it needs."""
    metadata = {"name": "one", "namespace": name}
    return [
        {"apiVersion": f"{name}.example.com/v1", "kind": name.title(), "metadata": metadata},
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"run": SCRIPT}},
        *(workload(kind, name, "one") for kind in ("Deployment", "DaemonSet", "StatefulSet")),
        crd(f"{name}.example.com/v1", name.title()),
        namespace(name),
    ]


def with_manifests(folder, **manifests):
    cluster = {"id": EXISTING_CLUSTER, "connection": {"auth_plugin": True}, "manifests": manifests}
    return synthesize_platform(folder, existing_clusters={"edge": cluster})


def test_every_document_is_applied_as_written_and_removed_again(tmp_path):
    (tmp_path / "bundle.yaml").write_text(yaml.safe_dump_all(bundle("local")))
    with local_cloud({EXISTING_CLUSTER: {}}) as cloud:
        checksum = cloud.serve(URL, yaml.safe_dump_all(bundle("remote")))
        stack = with_manifests(
            tmp_path,
            local={"file": "bundle.yaml", "wait": True},
            remote={"url": URL, "sha256": checksum, "wait": True},
            inline={"objects": bundle("inline")},
        )
        (provider,) = configuration(stack)["provider"]["kubectl"]
        assert provider.keys() & {"exec", "token"} == {"exec"}
        terraform, client = cloud.terraform(stack), cloud.kubernetes("edge")
        terraform.apply()
        assert terraform.changes() == {}

        def found(name):
            return [
                client.get(f"/api/v1/namespaces/{name}/configmaps/one"),
                client.get(f"/apis/apps/v1/namespaces/{name}/deployments/one"),
                client.get(f"/apis/{name}.example.com/v1/namespaces/{name}/{name}s/one"),
            ]

        for name in ("local", "remote", "inline"):
            assert all(found(name))
            assert found(name)[0]["data"] == {"run": SCRIPT}
        for name in ("local", "remote"):
            for plural in ("deployments", "statefulsets"):
                rolled_out = client.get(f"/apis/apps/v1/namespaces/{name}/{plural}/one")
                assert rolled_out["status"]["readyReplicas"] == 1

        # These are up already, so no status will change. The wait must still end.
        with_manifests(tmp_path, inline={"objects": bundle("inline"), "wait": True})
        terraform.apply()

        with_manifests(tmp_path)
        terraform.apply()
        assert not any(each for name in ("local", "remote", "inline") for each in found(name))


@pytest.mark.parametrize(
    ("served", "message"),
    [(False, r"answered\s+with\s+HTTP\s+404"), (True, r"not\s+the\s+pinned\s+sha256\s+a{64}")],
)
def test_a_bad_download_stops_the_plan(tmp_path, served, message):
    stack = with_manifests(tmp_path, remote={"url": URL, "sha256": "a" * 64})
    with local_cloud({EXISTING_CLUSTER: {}}) as cloud:
        if served:
            cloud.serve(URL, yaml.safe_dump_all(bundle("remote")))
        with pytest.raises(TerraformError, match=message):
            cloud.terraform(stack).plan()


def test_an_ingress_with_certificates_redirects_to_https(tmp_path):
    stack = synthesize_platform(
        tmp_path,
        existing_clusters={"edge": {"id": EXISTING_CLUSTER}},
        fleet={
            "config_cluster": "edge",
            "ingresses": {"web": {"selector": {"app": "web"}, "certificates": ["old", "new"]}},
        },
    )
    with local_cloud({EXISTING_CLUSTER: {}}) as cloud:
        terraform, client = cloud.terraform(stack), cloud.kubernetes("edge")
        terraform.apply()
        assert terraform.changes() == {}
        api = "/apis/networking.gke.io/v1beta1/namespaces/default"
        (ingress,) = client.items(f"{api}/multiclusteringresses")
        annotations = ingress["metadata"]["annotations"]
        assert annotations["networking.gke.io/pre-shared-certs"] == "old,new"
        config = client.get(
            f"{api}/frontendconfigs/{annotations['networking.gke.io/frontend-config']}"
        )
        assert config["spec"] == {"redirectToHttps": {"enabled": True}}
        terraform.destroy()
        assert client.items(f"{api}/multiclusteringresses") == []
        assert cloud.created() == []
