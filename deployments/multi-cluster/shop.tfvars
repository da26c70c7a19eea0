# The variables of terraform-ecommerce-microservices-on-gke: three clusters and a deployer Job.
project_id = "acme-prod"
labels     = { team = "storefront" }
