"""A TLS port that starts a cluster's control plane when someone first connects.

The handshake is answered here, since clients give up on one after ten seconds.
"""

import select
import socket
import ssl
import threading
from contextlib import suppress


class Gateway:
    def __init__(self, control_plane):
        self.control_plane = control_plane
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(
                    target=self.forward, args=[self.listener.accept()[0]], daemon=True
                ).start()

    def forward(self, connection):
        certificates = self.control_plane.certificates
        with (
            suppress(OSError),
            certificates.server_context.wrap_socket(connection, server_side=True) as caller,
            socket.create_connection(("127.0.0.1", self.control_plane.start().port)) as plain,
            certificates.client_context.wrap_socket(plain, server_hostname="localhost") as server,
        ):
            relay({caller: server, server: caller})

    def close(self):
        with suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.control_plane.stop()


def relay(other_end):
    for end in other_end:
        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    while True:
        for source in select.select(list(other_end), [], [])[0]:
            # A readable socket may hold only TLS's own messages, so the read must not block.
            source.setblocking(False)
            try:
                data = source.recv(1 << 16)
            except ssl.SSLWantReadError:
                continue
            finally:
                source.setblocking(True)
            if not data:
                return
            other_end[source].sendall(data)
