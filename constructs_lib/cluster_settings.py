"""The blocks of a `google_container_cluster` that follow from its spec alone."""

from datetime import datetime, timedelta
from typing import Any

from constructs_lib.bindings import google
from constructs_lib.layout.cluster import ClusterLayout
from constructs_lib.spec import ClusterSpec, MaintenanceSpec, MonitoringSpec

gke = google.container_cluster

_EVERY_DAY = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
_DAILY_WINDOW_HOURS = 4


def oauth_scopes(spec: ClusterSpec) -> list[str]:
    prefix = "https://www.googleapis.com/auth/"
    return [prefix + scope.removeprefix(prefix) for scope in spec.oauth_scopes]


def cluster_settings(layout: ClusterLayout, account: str, workload_pool: str) -> dict[str, Any]:
    spec = layout.spec
    group = spec.rbac_group or None
    common: dict[str, Any] = {
        "release_channel": gke.ContainerClusterReleaseChannel(channel=spec.channel),
        "min_master_version": spec.version,
        "master_auth": gke.ContainerClusterMasterAuth(
            client_certificate_config=gke.ContainerClusterMasterAuthClientCertificateConfig(
                issue_client_certificate=False
            )
        ),
        "authenticator_groups_config": group
        and gke.ContainerClusterAuthenticatorGroupsConfig(security_group=group),
        "maintenance_policy": _maintenance(spec.maintenance),
    }
    if spec.private_nodes and (spec.autopilot or spec.auto_provisioning):
        # Pools that GKE creates need the cluster's tag too, for the firewall rules.
        common["node_pool_auto_config"] = gke.ContainerClusterNodePoolAutoConfig(
            network_tags={"tags": [layout.tag]}
        )
    mode = _autopilot(spec, account) if spec.autopilot else _standard(spec, account, workload_pool)
    return common | _addresses(layout) | _monitoring(spec) | mode


def _addresses(layout: ClusterLayout) -> dict[str, Any]:
    spec = layout.spec
    pods, services = layout.pods or "", layout.services or ""
    settings: dict[str, Any] = {
        "networking_mode": "VPC_NATIVE",
        "ip_allocation_policy": gke.ContainerClusterIpAllocationPolicy(
            stack_type="IPV4",
            cluster_ipv4_cidr_block=pods if "/" in pods else None,
            cluster_secondary_range_name=None if "/" in pods else layout.pods,
            services_ipv4_cidr_block=services if "/" in services else None,
            services_secondary_range_name=None if "/" in services else layout.services,
        ),
    }
    if spec.private_nodes:
        from_any_region = gke.ContainerClusterPrivateClusterConfigMasterGlobalAccessConfig
        settings["private_cluster_config"] = gke.ContainerClusterPrivateClusterConfig(
            enable_private_nodes=True,
            enable_private_endpoint=spec.private_endpoint,
            master_ipv4_cidr_block=layout.control_plane,
            master_global_access_config=from_any_region(enabled=True),
        )
    if spec.connection.route == "dns":
        dns = gke.ContainerClusterControlPlaneEndpointsConfigDnsEndpointConfig
        settings["control_plane_endpoints_config"] = (
            gke.ContainerClusterControlPlaneEndpointsConfig(
                dns_endpoint_config=dns(allow_external_traffic=True)
            )
        )
    return settings


def _autopilot(spec: ClusterSpec, account: str) -> dict[str, Any]:
    defaults = gke.ContainerClusterClusterAutoscalingAutoProvisioningDefaults(
        service_account=account, oauth_scopes=oauth_scopes(spec)
    )
    backup = gke.ContainerClusterAddonsConfigGkeBackupAgentConfig(enabled=True)
    return {
        "enable_autopilot": True,
        "cluster_autoscaling": gke.ContainerClusterClusterAutoscaling(
            auto_provisioning_defaults=defaults
        ),
        "addons_config": gke.ContainerClusterAddonsConfig(gke_backup_agent_config=backup)
        if spec.addons.backup_agent
        else None,
    }


def _standard(spec: ClusterSpec, account: str, workload_pool: str) -> dict[str, Any]:
    v2, calico = spec.dataplane == "v2", spec.dataplane == "calico"
    policy = gke.ContainerClusterNetworkPolicy(
        enabled=calico, provider="CALICO" if calico else None
    )
    return {
        # GKE insists on a first pool. Ours are separate resources, so no edit to one replaces it.
        "initial_node_count": 1,
        "remove_default_node_pool": True,
        "node_config": gke.ContainerClusterNodeConfig(
            service_account=account,
            oauth_scopes=oauth_scopes(spec),
            workload_metadata_config=gke.ContainerClusterNodeConfigWorkloadMetadataConfig(
                mode="GKE_METADATA"
            ),
            shielded_instance_config=gke.ContainerClusterNodeConfigShieldedInstanceConfig(
                enable_secure_boot=True, enable_integrity_monitoring=True
            ),
        ),
        "default_max_pods_per_node": spec.max_pods,
        "enable_shielded_nodes": True,
        "workload_identity_config": gke.ContainerClusterWorkloadIdentityConfig(
            workload_pool=workload_pool
        ),
        "datapath_provider": "ADVANCED_DATAPATH" if v2 else None,
        # On from the start: it cannot be added when the first A3 pool comes.
        "enable_multi_networking": v2,
        "network_policy": None if v2 else policy,
        "addons_config": _addons(spec),
        "vertical_pod_autoscaling": gke.ContainerClusterVerticalPodAutoscaling(
            enabled=spec.addons.vertical_pod_autoscaling
        ),
        "cluster_autoscaling": _auto_provisioning(spec, account),
    }


def _addons(spec: ClusterSpec) -> "google.container_cluster.ContainerClusterAddonsConfig":
    on = spec.addons
    return gke.ContainerClusterAddonsConfig(
        http_load_balancing={"disabled": not on.http_load_balancing},
        horizontal_pod_autoscaling={"disabled": False},
        network_policy_config=None
        if spec.dataplane == "v2"
        else {"disabled": spec.dataplane != "calico"},
        gce_persistent_disk_csi_driver_config={"enabled": True},
        gcp_filestore_csi_driver_config={"enabled": on.filestore_csi},
        gcs_fuse_csi_driver_config={"enabled": on.gcs_fuse_csi},
        dns_cache_config={"enabled": on.dns_cache},
        gke_backup_agent_config={"enabled": on.backup_agent},
        config_connector_config={"enabled": on.config_connector},
    )


def _auto_provisioning(
    spec: ClusterSpec, account: str
) -> "google.container_cluster.ContainerClusterClusterAutoscaling":
    ceilings, profile = spec.auto_provisioning, spec.autoscaling_profile
    if ceilings is None:
        return gke.ContainerClusterClusterAutoscaling(enabled=False, autoscaling_profile=profile)
    limit = gke.ContainerClusterClusterAutoscalingResourceLimits
    management = gke.ContainerClusterClusterAutoscalingAutoProvisioningDefaultsManagement
    return gke.ContainerClusterClusterAutoscaling(
        enabled=True,
        autoscaling_profile=profile,
        resource_limits=[
            limit(resource_type="cpu", minimum=1, maximum=ceilings.max_cpus),
            limit(resource_type="memory", minimum=1, maximum=ceilings.max_memory_gb),
            *(
                limit(resource_type=gpu, maximum=most)
                for gpu, most in sorted(ceilings.max_gpus.items())
            ),
        ],
        auto_provisioning_defaults=gke.ContainerClusterClusterAutoscalingAutoProvisioningDefaults(
            service_account=account,
            oauth_scopes=oauth_scopes(spec),
            image_type="COS_CONTAINERD",
            management=management(auto_repair=True, auto_upgrade=spec.channel != "UNSPECIFIED"),
        ),
    )


def _monitoring(spec: ClusterSpec) -> dict[str, Any]:
    if isinstance(spec.monitoring, MonitoringSpec):
        datapath = gke.ContainerClusterMonitoringConfigAdvancedDatapathObservabilityConfig
        config = gke.ContainerClusterMonitoringConfig(
            enable_components=spec.monitoring.components,
            managed_prometheus={"enabled": spec.monitoring.prometheus},
            advanced_datapath_observability_config=None
            if spec.dataplane == "v2"
            else datapath(enable_metrics=False, enable_relay=False),
        )
        return {"monitoring_config": config}
    if spec.autopilot:
        return {}
    return {
        "logging_service": "logging.googleapis.com/kubernetes",
        "monitoring_service": "monitoring.googleapis.com/kubernetes" if spec.monitoring else "none",
    }


def _maintenance(
    spec: MaintenanceSpec,
) -> "google.container_cluster.ContainerClusterMaintenancePolicy":
    exclusions = [
        gke.ContainerClusterMaintenancePolicyMaintenanceExclusion(
            exclusion_name=name,
            start_time=exclusion.start,
            end_time=exclusion.end,
            exclusion_options=gke.ContainerClusterMaintenancePolicyMaintenanceExclusionExclusionOptions(
                scope=exclusion.scope
            ),
        )
        for name, exclusion in sorted(spec.exclusions.items())
    ]
    time = spec.start.zfill(5)
    daily = recurring = None
    if not spec.days and spec.hours == _DAILY_WINDOW_HOURS:
        daily = gke.ContainerClusterMaintenancePolicyDailyMaintenanceWindow(start_time=time)
    else:
        # Any past date will do: it only anchors the time of day and the length.
        start = datetime.fromisoformat(f"2024-01-01T{time}")
        days = [day for day in _EVERY_DAY if day in (spec.days or _EVERY_DAY)]
        recurring = gke.ContainerClusterMaintenancePolicyRecurringWindow(
            start_time=f"{start.isoformat()}Z",
            end_time=f"{(start + timedelta(hours=spec.hours)).isoformat()}Z",
            recurrence=f"FREQ=WEEKLY;BYDAY={','.join(days)}",
        )
    return gke.ContainerClusterMaintenancePolicy(
        daily_maintenance_window=daily,
        recurring_window=recurring,
        maintenance_exclusion=exclusions or None,
    )
