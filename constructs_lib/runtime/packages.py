"""A provider package imports all of its 1,400 submodules. This one imports what is asked for."""

import importlib
import importlib.util
import pkgutil
import sys
from types import ModuleType


def lazy_package(name: str) -> ModuleType:
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.find_spec(name)
    if spec is None:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    package = sys.modules[name] = importlib.util.module_from_spec(spec)

    def public_names() -> list[str]:
        found = (module.name for module in pkgutil.iter_modules(package.__path__))
        return [submodule for submodule in found if not submodule.startswith("_")]

    def load(attribute: str) -> object:
        if attribute == "__all__":
            return public_names()
        if attribute.startswith("__") or not importlib.util.find_spec(f"{name}.{attribute}"):
            raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
        return importlib.import_module(f"{name}.{attribute}")

    vars(package).update(__getattr__=load, __dir__=public_names)
    return package
