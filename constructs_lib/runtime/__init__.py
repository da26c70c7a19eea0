"""How CDKTF starts quickly: Node early and in one process, and the bindings on demand."""
