"""Constructs for GKE platforms. `spec`, `layout` and `rules` import no CDKTF; the rest do."""
