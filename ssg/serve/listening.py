"""Finding a port."""

import errno
import socket

from tornado.netutil import bind_sockets

from ssg.diagnostics import WrongCall


def listen(host: str, port: int | None, usual_ports: range) -> list[socket.socket]:
    for candidate in usual_ports if port is None else [port]:
        try:
            return bind_sockets(candidate, host)
        except (OSError, UnicodeError) as error:
            # Windows reserves some ports, and refuses them as forbidden.
            taken = (errno.EADDRINUSE,) if port else (errno.EADDRINUSE, errno.EACCES)
            if getattr(error, "errno", None) not in taken:
                raise WrongCall(f"Cannot listen on {host}, port {candidate}: {error}") from None
    raise WrongCall(
        f"Port {candidate} is in use. Choose another with --port" + (", or leave it out." if port else ".")
    )
