"""A static host with no special headers, which can fail as networks and real hosts do."""

import threading
from collections import Counter
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

PATH = "/games/thirty-one/"
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
}


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.path = dict(files), PATH
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + PATH
        self.fallback = None
        """The file that is sent, with status 200, in place of a missing one."""
        self.encoded = False
        """Whether the browser is told to unzip what is gzipped."""
        self.cut = ()
        """The connection breaks halfway through a file whose name begins with one of these."""
        self.withheld = ()
        """Likewise, but before anything is sent. With "" the host is down."""
        self.sent = Counter()
        """Bytes, by file."""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        host = self.server
        name = self.path.partition("?")[0].removeprefix(host.path) or "index.html"
        self.close_connection = name.startswith(host.withheld + host.cut)
        if name.startswith(host.withheld):
            return None
        status = 200 if name in host.files or host.fallback else 404
        name = name if name in host.files else host.fallback or "404.html"
        if name not in host.files:
            return self.send_error(404)
        data = host.files[name]
        tag = f'"{sha256(data).hexdigest()}"'
        if status == 200 and self.headers["if-none-match"] == tag:
            self.send_response(304)
            return self.end_headers()
        self.send_response(status)
        self.send_header("content-type", TYPES.get(PurePosixPath(name).suffix, "text/plain"))
        self.send_header("content-length", len(data))
        self.send_header("etag", tag)
        if host.encoded and name.endswith(".bin"):
            self.send_header("content-encoding", "gzip")
        self.end_headers()
        data = data[: len(data) // 2] if name.startswith(host.cut) else data
        host.sent[name] += self.wfile.write(data)
        return None

    def log_message(self, *message):
        pass
