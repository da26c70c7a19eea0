"""What a change between two synthesized outputs destroys. Imports neither CDKTF nor pydantic."""
