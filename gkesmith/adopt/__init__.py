"""Takes over what other Terraform built, by importing it into a fresh state."""
