# The variables of viya4-iac-gcp: a private cluster with an NFS server, a jump VM and Postgres.
prefix             = "analytics"
project            = "acme-prod"
location           = "us-east1-b"
kubernetes_channel = "REGULAR"
ssh_public_key     = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA5hXboxNwea40jOhP7z+7SYuZhFqdBjlIbexn1JWdG3 ops@example.com"

default_public_access_cidrs = ["203.0.113.0/24"]

postgres_servers = {
  default = {}
}
