# The variables of selkies-operator's cluster, here with a VPC and a node account of its own.
project_id             = "acme-prod"
region                 = "europe-west4"
create_network         = true
create_service_account = true
authorized_networks    = ["203.0.113.0/24"]
