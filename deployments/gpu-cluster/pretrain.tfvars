# The variables of ai-infra-cluster-provisioning: two A3 High nodes.
project_id                = "acme-prod"
region                    = "us-east4"
resource_prefix           = "pretrain"
host_maintenance_interval = null
authorized_networks       = ["203.0.113.0/24"]
private_nodes             = true

node_pools = [
  { name = "h100", zone = "us-east4-a", node_count = 2 },
]
