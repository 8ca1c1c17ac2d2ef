"""Stand-ins for what listens to the referee over a network, each on a free port of this computer."""

import socket
import struct
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Wled:
    """Reads DDP as WLED does. `frames` has the colours of each that it would show."""

    def __init__(self):
        self._socket, self._refusing = _udp_and_tcp()
        self._closed = threading.Event()
        self._socket.settimeout(0.05)
        self.address = f"127.0.0.1:{self._socket.getsockname()[1]}"
        self.url, self.frames, self.headers = f"ddp://{self.address}", [], []
        self._thread = threading.Thread(target=self._listen, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._thread.join()
        self._socket.close()
        self._refusing.close()

    def switch_off(self):
        """Has frames refused, while the port stays this stand-in's own: it now hears only from itself."""
        self._socket.connect(self._socket.getsockname())

    def _listen(self):
        while not self._closed.is_set():
            with suppress(TimeoutError):
                packet = self._socket.recv(2000)
                *header, offset, length = struct.unpack_from(">BBBBIH", packet)
                self.headers.append((*header, offset, length - len(packet[10:])))
                self.frames.append([*struct.iter_unpack("BBB", packet[10:])])


def _udp_and_tcp():
    """Gives a socket of each kind with one number, so that the referee's knock reaches no other program."""
    while True:
        udp, tcp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM), socket.socket()
        tcp.bind(("127.0.0.1", 0))
        with suppress(OSError):
            udp.bind(tcp.getsockname())
            return udp, tcp
        udp.close()
        tcp.close()


class Hook(ThreadingHTTPServer):
    """Takes POSTs, and answers with `status` once `may_answer` is set."""

    daemon_threads, block_on_close = True, False

    def __init__(self, status=200):
        super().__init__(("127.0.0.1", 0), _Taking)
        self.url, self.status = f"http://127.0.0.1:{self.server_port}/api/webhook/hunter2", status
        self.bodies, self.types, self.may_answer = [], set(), threading.Event()
        self.may_answer.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()


class _Taking(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.types.add(self.headers["Content-Type"])
        self.server.may_answer.wait()
        with suppress(ConnectionError):
            self.send_response(self.server.status)
            self.end_headers()

    def log_message(self, *_):
        """Says nothing."""
