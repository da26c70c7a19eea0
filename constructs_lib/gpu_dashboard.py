import json
from typing import Any

from constructs_lib.bindings import google
from constructs_lib.component import Component
from constructs_lib.kubernetes_cluster import KubernetesCluster

# GKE reports these system metrics for every GPU node, with no agent to install.
_CHARTS = (
    ("GPU busy time by node (%)", "node/accelerator/duty_cycle", "ALIGN_MEAN", "node_name"),
    ("GPU memory in use by node", "node/accelerator/memory_used", "ALIGN_MEAN", "node_name"),
    ("GPU busy time by pod (%)", "container/accelerator/duty_cycle", "ALIGN_MEAN", "pod_name"),
    ("GPU memory in use by pod", "container/accelerator/memory_used", "ALIGN_MEAN", "pod_name"),
    ("Bytes sent by node", "node/network/sent_bytes_count", "ALIGN_RATE", "node_name"),
    ("Bytes received by node", "node/network/received_bytes_count", "ALIGN_RATE", "node_name"),
)


class GpuDashboard(Component):
    """A Cloud Monitoring dashboard of one cluster's GPUs."""

    def __init__(self, cluster: KubernetesCluster) -> None:
        super().__init__(cluster, "dashboard", cluster.stems_with("gpus"))
        widgets = [_chart(cluster.name, *chart) for chart in _CHARTS]
        dashboard = {
            "displayName": f"GPUs of {cluster.name}",
            "gridLayout": {"columns": "2", "widgets": widgets},
        }
        self.resource = self.declare(
            google.monitoring_dashboard.MonitoringDashboard,
            "",
            project=self.project.id,
            dashboard_json=json.dumps(dashboard),
        )
        self.after(self.resource, self.project.api("monitoring"))


def _chart(cluster: str, title: str, metric: str, aligner: str, label: str) -> dict[str, Any]:
    series = {
        "filter": f'metric.type="kubernetes.io/{metric}" '
        f'resource.type="k8s_{metric.partition("/")[0]}" resource.label.cluster_name="{cluster}"',
        "aggregation": {
            "alignmentPeriod": "60s",
            "perSeriesAligner": aligner,
            "crossSeriesReducer": "REDUCE_MEAN",
            "groupByFields": [f"resource.label.{label}"],
        },
    }
    data = {"plotType": "LINE", "targetAxis": "Y1", "timeSeriesQuery": {"timeSeriesFilter": series}}
    return {"title": title, "xyChart": {"dataSets": [data]}}
