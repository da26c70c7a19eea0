import atexit

from jsii._kernel.providers.process import ProcessProvider, _NodeProcess

from constructs_lib.runtime import node


class P(_NodeProcess):
    unread = 5

    def stop(self):
        self._process.stdin.close()
        self._process.wait()

    def send(self, request, t):
        while self.unread:
            self._process.stdout.readline()
            self.unread -= 1
        return super().send(request, t)


class Provider(ProcessProvider):
    def __init__(self):
        self.p = P()
        self.p._process = node.start()
        atexit.register(self.p.stop)

    @property
    def _process(self):
        return self.p

    def load(self, request):
        if request.name not in node.PACKAGES.values():
            return super().load(request)
