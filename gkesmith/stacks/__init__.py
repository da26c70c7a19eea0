"""The platform stack, and the kinds that translate into its spec."""
