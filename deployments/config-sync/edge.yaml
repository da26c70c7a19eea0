# The Ansible variables of anthos-samples: Config Sync, through the fleet, on a cluster that exists.
# Deploy with TF_VAR_main_git_username and TF_VAR_main_git_token set.
google_project_id: acme-prod
cluster_id: projects/acme-prod/locations/us-west1/clusters/edge
acm_root_repo: https://github.com/example/store-config
acm_repo_type: token
root_repository_policy_dir: /config
