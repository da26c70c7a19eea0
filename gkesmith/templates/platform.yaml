# One file is one Terraform stack. `gkesmith check` tells you what is wrong with it, and
# `gkesmith schema` gives your editor every field.
project: my-project-id # Your Google Cloud project.
region: us-central1
# state_bucket: my-state-bucket # Without a bucket, the state is a file in this folder.

clusters:
  main:
    # Who may reach the Kubernetes API. Put the addresses of your office and your CI here.
    authorized_networks: [203.0.113.0/24]
    pools:
      general:
        machine: e2-standard-4
        nodes: {min: 1, max: 3} # In each of the region's three zones.
    # identities:
    #   api: {namespace: shop, roles: [roles/cloudsql.client]}

# postgres:
#   shop: {databases: [orders]}
