"""Connects jsii to the Node process of `node.start`, in place of one that it would start."""

import atexit
import json
from functools import cached_property
from typing import Any

import jsii
from jsii._kernel.providers.process import ProcessProvider, _NodeProcess
from jsii._kernel.types import LoadRequest, LoadResponse

from constructs_lib.runtime import node


class _StartedProcess(_NodeProcess):
    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._process = node.start()
        self._early_answers = node.EARLY_ANSWERS
        atexit.register(self.stop)

    def send(self, request: Any, response_type: Any) -> Any:
        assert self._process.stdout
        while self._early_answers:
            self._early_answers -= 1
            try:
                answer = json.loads(self._process.stdout.readline())
            except ValueError:
                raise node.NodeError from None
            if "error" in answer:
                raise OSError(f"CDKTF did not load: {answer['error']}")
        return super().send(request, response_type)

    def stop(self) -> None:
        if self._process.returncode is None:
            self._process.communicate()


class _Provider(ProcessProvider):
    @cached_property
    def _process(self) -> _NodeProcess:
        return _StartedProcess()

    def load(self, request: LoadRequest) -> LoadResponse:
        if request.name in node.PACKAGES.values():
            # Under way already. Not waiting lets Python import the package meanwhile.
            return LoadResponse(assembly=request.name, types=0)
        return super().load(request)


def connect() -> None:
    if node.is_ours_to_start():
        node.start()
        jsii.kernel.provider = _Provider()
