# One of everything that the local cloud plays. `edited` changes what can change in place.
terraform {
  required_providers {
    kubectl = { source = "alekc/kubectl" }
  }
}

variable "edited" { default = false }
variable "manifest_mirror" {}

locals {
  mark   = var.edited ? "second" : "first"
  labels = { mark = local.mark }
  step   = var.edited ? 2 : 1
}

provider "google" {
  project = "demo-project"
  region  = "us-east1"
  zone    = "us-east1-b"
}

resource "google_project_service" "api" {
  for_each = toset([
    "anthosconfigmanagement", "anthospolicycontroller", "container", "file", "gkehub", "iam",
    "monitoring", "multiclusteringress", "servicenetworking", "sqladmin",
  ])
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = false
}

resource "google_compute_network" "main" {
  name                    = "main"
  auto_create_subnetworks = false
  mtu                     = 1460 * local.step
  routing_mode            = var.edited ? "GLOBAL" : "REGIONAL"
  depends_on              = [google_project_service.api]
}

resource "google_compute_network" "rdma" {
  name                    = "rdma"
  auto_create_subnetworks = false
  mtu                     = 8896
  network_profile         = "projects/demo-project/global/networkProfiles/us-east1-b-vpc-roce"
  depends_on              = [google_project_service.api]
}

resource "google_compute_subnetwork" "rdma" {
  name          = "rdma"
  network       = google_compute_network.rdma.id
  ip_cidr_range = "10.0.0.0/24"
}

resource "google_compute_subnetwork" "nodes" {
  name                     = "nodes"
  network                  = google_compute_network.main.id
  ip_cidr_range            = var.edited ? "10.0.0.0/22" : "10.0.0.0/23"
  private_ip_google_access = !var.edited
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.4.0.0/16"
  }
}

resource "google_compute_address" "nat" {
  name       = "nat"
  labels     = local.labels
  depends_on = [google_project_service.api]
}

resource "google_compute_router" "main" {
  name    = "main"
  network = google_compute_network.main.id
}

resource "google_compute_router_nat" "main" {
  name                               = "main"
  router                             = google_compute_router.main.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.nat.self_link]
  min_ports_per_vm                   = 64 * local.step
  source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
  subnetwork {
    name                    = google_compute_subnetwork.nodes.id
    source_ip_ranges_to_nat = ["ALL_IP_RANGES"]
  }
}

resource "google_compute_firewall" "ssh" {
  name          = "ssh"
  network       = google_compute_network.main.name
  source_ranges = ["192.0.2.${local.step}/32"]
  target_tags   = var.edited ? [] : ["jump"]
  allow { protocol = "tcp" }
}

resource "google_compute_disk" "data" {
  name       = "data"
  size       = 100 * local.step
  labels     = local.labels
  depends_on = [google_project_service.api]
}

resource "google_compute_instance" "jump" {
  name                      = "jump"
  machine_type              = "n2-standard-${2 * local.step}"
  allow_stopping_for_update = true
  labels                    = local.labels
  metadata                  = local.labels
  tags                      = [local.mark]
  boot_disk {
    initialize_params { image = "ubuntu-os-cloud/ubuntu-2204-lts" }
  }
  attached_disk { source = google_compute_disk.data.id }
  network_interface {
    subnetwork = google_compute_subnetwork.nodes.id
    access_config {}
  }
}

resource "google_compute_global_address" "services" {
  name          = "services"
  purpose       = "VPC_PEERING"
  address_type  = "INTERNAL"
  prefix_length = 20
  network       = google_compute_network.main.id
}

resource "google_service_networking_connection" "main" {
  network                 = google_compute_network.main.id
  service                 = "servicenetworking.googleapis.com"
  reserved_peering_ranges = [google_compute_global_address.services.name]
  deletion_policy         = "ABANDON"
}

resource "google_sql_database_instance" "main" {
  name                = "main"
  database_version    = var.edited ? "POSTGRES_16" : "POSTGRES_15"
  deletion_protection = false
  settings {
    tier        = "db-custom-${2 * local.step}-7680"
    edition     = "ENTERPRISE"
    disk_size   = 20 * local.step
    user_labels = local.labels
    backup_configuration { enabled = !var.edited }
    ip_configuration {
      ipv4_enabled    = false
      private_network = google_service_networking_connection.main.network
    }
  }
}

resource "google_sql_database" "app" {
  name            = "app"
  instance        = google_sql_database_instance.main.name
  deletion_policy = "ABANDON"
}

resource "google_sql_user" "app" {
  name     = "app"
  instance = google_sql_database_instance.main.name
  password = local.mark
}

resource "google_filestore_instance" "main" {
  name     = "main"
  location = "us-east1-b"
  tier     = "BASIC_HDD"
  labels   = local.labels
  file_shares {
    name        = "share"
    capacity_gb = 1024 * local.step
  }
  networks {
    network = google_compute_network.main.name
    modes   = ["MODE_IPV4"]
  }
}

resource "google_monitoring_dashboard" "main" {
  dashboard_json = jsonencode({ displayName = local.mark, gridLayout = { widgets = [{ blank = {} }] } })
  depends_on     = [google_project_service.api]
}

resource "google_service_account" "nodes" {
  account_id   = "cluster-nodes"
  display_name = local.mark
  depends_on   = [google_project_service.api]
}

resource "google_project_iam_member" "nodes" {
  project = "demo-project"
  role    = "roles/logging.logWriter"
  member  = google_service_account.nodes.member
}

resource "google_service_account_iam_member" "workload" {
  service_account_id = google_service_account.nodes.name
  role               = "roles/iam.workloadIdentityUser"
  member             = "serviceAccount:${google_container_cluster.main.workload_identity_config[0].workload_pool}[default/app]"
}

resource "google_container_cluster" "main" {
  name                     = "main"
  location                 = "us-east1"
  network                  = google_compute_network.main.id
  subnetwork               = google_compute_subnetwork.nodes.id
  initial_node_count       = 1
  remove_default_node_pool = true
  deletion_protection      = false
  datapath_provider        = "ADVANCED_DATAPATH"
  enable_multi_networking  = true
  resource_labels          = local.labels
  min_master_version       = var.edited ? "1.33" : "1.32"
  ip_allocation_policy { cluster_secondary_range_name = "pods" }
  workload_identity_config { workload_pool = "demo-project.svc.id.goog" }
  release_channel { channel = var.edited ? "UNSPECIFIED" : "REGULAR" }
  cost_management_config { enabled = !var.edited }
  private_cluster_config {
    enable_private_nodes    = true
    enable_private_endpoint = var.edited
    master_ipv4_cidr_block  = "172.16.0.0/28"
  }
  control_plane_endpoints_config {
    dns_endpoint_config { allow_external_traffic = !var.edited }
  }
  master_authorized_networks_config {
    cidr_blocks { cidr_block = "10.${local.step}.0.0/16" }
  }
  addons_config {
    gcp_filestore_csi_driver_config { enabled = !var.edited }
    http_load_balancing { disabled = !var.edited }
  }
  maintenance_policy {
    daily_maintenance_window { start_time = "0${local.step}:00" }
  }
  cluster_autoscaling {
    enabled = !var.edited
    dynamic "resource_limits" {
      for_each = var.edited ? [] : ["cpu", "memory"]
      content {
        resource_type = resource_limits.value
        minimum       = 1
        maximum       = 100
      }
    }
  }
  monitoring_config {
    enable_components = ["SYSTEM_COMPONENTS"]
    managed_prometheus { enabled = !var.edited }
  }
}

resource "google_compute_resource_policy" "compact" {
  name = "compact"
  group_placement_policy { collocation = "COLLOCATED" }
  depends_on = [google_project_service.api]
}

resource "google_container_node_pool" "system" {
  name           = "system"
  cluster        = google_container_cluster.main.name
  location       = google_container_cluster.main.location
  node_locations = var.edited ? ["us-east1-b"] : ["us-east1-b", "us-east1-c"]
  autoscaling { max_node_count = 3 * local.step }
  management { auto_upgrade = !var.edited }
  upgrade_settings {
    max_surge       = local.step
    max_unavailable = 0
  }
  node_config {
    machine_type    = "n2-standard-${2 * local.step}"
    disk_size_gb    = 100 * local.step
    service_account = google_service_account.nodes.email
    labels          = local.labels
    resource_labels = local.labels
    tags            = [local.mark]
    taint {
      key    = "mark"
      value  = local.mark
      effect = "NO_SCHEDULE"
    }
  }
}

resource "google_container_node_pool" "gpu" {
  name           = "gpu"
  cluster        = google_container_cluster.main.name
  location       = google_container_cluster.main.location
  node_locations = ["us-east1-b"]
  node_count     = local.step
  placement_policy {
    type        = "COMPACT"
    policy_name = google_compute_resource_policy.compact.name
  }
  network_config {
    additional_node_network_configs {
      network    = google_compute_network.rdma.name
      subnetwork = google_compute_subnetwork.rdma.name
    }
  }
  node_config {
    machine_type = "a3-ultragpu-8g"
    ephemeral_storage_local_ssd_config { local_ssd_count = 32 }
  }
}

resource "google_container_cluster" "autopilot" {
  name                = "autopilot"
  location            = "us-west1"
  enable_autopilot    = true
  deletion_protection = false
  fleet { project = "demo-project" }
  depends_on = [google_project_service.api]
}

resource "google_gke_hub_membership" "main" {
  membership_id = "main"
  labels        = local.labels
  endpoint {
    gke_cluster { resource_link = "//container.googleapis.com/${google_container_cluster.main.id}" }
  }
}

resource "google_gke_hub_feature" "ingress" {
  name     = "multiclusteringress"
  location = "global"
  labels   = local.labels
  spec {
    multiclusteringress { config_membership = google_gke_hub_membership.main.id }
  }
}

resource "google_gke_hub_feature" "fleet" {
  for_each   = toset(["configmanagement", "policycontroller"])
  name       = each.key
  location   = "global"
  depends_on = [google_project_service.api]
}

resource "google_gke_hub_feature_membership" "sync" {
  location   = "global"
  feature    = google_gke_hub_feature.fleet["configmanagement"].name
  membership = google_gke_hub_membership.main.membership_id
  configmanagement {
    config_sync {
      enabled = true
      git {
        sync_repo   = "https://git.example/${local.mark}"
        secret_type = "token"
      }
    }
  }
}

resource "google_gke_hub_feature_membership" "policy" {
  location            = "global"
  feature             = google_gke_hub_feature.fleet["policycontroller"].name
  membership          = google_container_cluster.autopilot.fleet[0].membership_id
  membership_location = google_container_cluster.autopilot.fleet[0].membership_location
  policycontroller {
    policy_controller_hub_config {
      install_spec       = "INSTALL_SPEC_ENABLED"
      log_denies_enabled = var.edited
    }
  }
}

data "google_client_config" "caller" {}
data "google_project" "this" {}
data "google_compute_zones" "up" { depends_on = [google_project_service.api] }
data "google_container_engine_versions" "offered" { depends_on = [google_project_service.api] }
data "google_compute_default_service_account" "this" { depends_on = [google_project_service.api] }

output "looked_up" {
  value = [
    data.google_project.this.number,
    join(" ", data.google_compute_zones.up.names),
    data.google_container_engine_versions.offered.release_channel_default_version["STABLE"],
    data.google_compute_default_service_account.this.email,
  ]
}

provider "kubernetes" {
  host                   = "https://${google_container_cluster.main.endpoint}"
  cluster_ca_certificate = base64decode(google_container_cluster.main.master_auth[0].cluster_ca_certificate)
  token                  = data.google_client_config.caller.access_token
}

provider "kubectl" {
  host             = "https://${google_container_cluster.main.control_plane_endpoints_config[0].dns_endpoint_config[0].endpoint}"
  load_config_file = false
  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "gke-gcloud-auth-plugin"
  }
}

resource "kubernetes_service_account" "app" {
  metadata { name = "app" }
}

resource "kubernetes_secret" "token" {
  type = "kubernetes.io/service-account-token"
  metadata {
    name        = "app"
    annotations = { "kubernetes.io/service-account.name" = kubernetes_service_account.app.metadata[0].name }
  }
}

resource "kubernetes_job" "deployer" {
  metadata { name = "deployer" }
  spec {
    template {
      metadata {}
      spec {
        service_account_name = kubernetes_service_account.app.metadata[0].name
        container {
          name  = "main"
          image = "deployer"
        }
      }
    }
  }
}

data "http" "injector" {
  url = "${var.manifest_mirror}/raw.githubusercontent.com/GoogleCloudPlatform/container-engine-accelerators/992db81257553607f1477945f1b3219632991829/nri_device_injector/nri-device-injector.yaml"
}

resource "kubectl_manifest" "injector" {
  yaml_body        = data.http.injector.response_body
  wait_for_rollout = false
}

resource "kubectl_manifest" "network" {
  yaml_body = yamlencode({ apiVersion = "networking.gke.io/v1", kind = "Network", metadata = { name = "rdma-0" } })
}

resource "kubectl_manifest" "ingress" {
  yaml_body = yamlencode({
    apiVersion = "networking.gke.io/v1beta1"
    kind       = "MultiClusterIngress"
    metadata   = { name = "shop", namespace = "default" }
  })
  depends_on = [google_gke_hub_feature.ingress]
}
