import typing
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch


@contextmanager
def without_type_checks() -> Iterator[None]:
    """Skip the bindings' check of every argument, which is a quarter of building a stack.

    Only for our own constructs on a validated spec. Their tests run them with the checks on.
    """
    get_type_hints = typing.get_type_hints

    def hints(target: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        is_stub = getattr(target, "__name__", "").startswith("_typecheckingstub")
        return defaultdict(lambda: Any) if is_stub else get_type_hints(target, *args, **kwargs)

    with patch("typing.get_type_hints", hints), patch("typeguard.check_type", lambda **_: None):
        yield
