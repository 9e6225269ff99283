"""A file server on loopback that fails in the ways that real ones do."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.reply()

    def do_GET(self):
        self.wfile.write(self.reply())

    def reply(self):
        hub, asked = self.server, int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.asked.append((self.path, asked))
        whole = hub.files.get(self.path.rpartition("/")[2])
        if hub.faults or whole is None:
            status, headers, body = hub.faults.pop(0) if hub.faults else (404, {}, b"")
            sent = body
        else:
            start = asked if hub.resumes else 0
            status = 416 if start >= len(whole) else 206 if start else 200
            headers = {"ETag": hashlib.sha1(b"blob %d\0" % len(whole) + whole).hexdigest()}
            body, sent = whole[start:], whole[start : hub.stops_at][: hub.at_a_time]
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        return sent

    def log_message(self, *_):
        pass


@contextmanager
def serving(files):
    """Serves `files` under any folder, after the replies in `faults`: each a status, headers and a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as hub:
        vars(hub).update(files=files, asked=[], faults=[], resumes=True, stops_at=None, at_a_time=None)
        hub.url = f"http://127.0.0.1:{hub.server_port}"
        threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
        try:
            yield hub
        finally:
            hub.shutdown()
