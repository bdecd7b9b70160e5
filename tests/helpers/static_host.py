"""A plain static host on loopback, and a stand-in for Pyodide's distribution."""

import gzip
import json
import shutil
import threading
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

from alpine_widget.site.building import build_site

from .tools import npm_package

# As few as an old server knows. It sends no headers for cross-origin isolation either.
TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
STAND_INS = {
    "matplotlib": {
        "matplotlib/__init__.py": "rcParams = {'figure.facecolor': '', 'axes.facecolor': ''}",
        "matplotlib/colors.py": "import numpy\nto_hex = str",
        "matplotlib/pyplot.py": "class style: use = len\n"
        "def subplots(*shape, **options): return 'a stand-in figure', shape",
    },
    "sympy": {"sympy/__init__.py": "import mpmath\nname = 'a stand-in for sympy'"},
    "pandas": {
        "pandas/__init__.py": "import numpy\n"
        "def DataFrame(rows, columns): return f'a stand-in frame of {len(rows)} rows'"
    },
}
_compressed = cache(gzip.compress)


class Host:
    """`sent` has the path and the size of each file that it has sent.

    `faults` has, by a part of a path, how that goes wrong: "drop", "hang" or "garble".
    """

    def __init__(self, folder, *, compressing=False, caching="max-age=600"):
        self.folder, self.compressing, self.sent, self.url = Path(folder), compressing, [], ""
        self.caching, self.faults, self._closing = caching, {}, threading.Event()

    def answer(self, request):
        path = unquote(urlsplit(request.path).path)
        file = self.folder / (path + "index.html" if path.endswith("/") else path).lstrip("/")
        fault = next((fault for part, fault in list(self.faults.items()) if part in path), None)
        if fault == "drop":
            return None
        if file.is_dir():
            request.send_response(301)
            request.send_header("Location", f"{path}/?{urlsplit(request.path).query}")
            return request.end_headers()
        if not file.is_file():
            return request.send_error(404)
        data = file.read_bytes()[:: -1 if fault == "garble" else 1]
        request.send_response(200)
        if self.compressing and file.suffix in TYPES:
            data = _compressed(data, 6)
            request.send_header("Content-Encoding", "gzip")
        request.send_header("Content-Type", TYPES.get(file.suffix, "application/octet-stream"))
        request.send_header("Content-Length", str(len(data)))
        request.send_header("Cache-Control", self.caching)
        request.send_header("Access-Control-Allow-Origin", "*")
        request.end_headers()
        if fault == "hang":
            request.wfile.write(data[: len(data) // 2])
            return self._closing.wait()
        self.sent.append((path, len(data)))
        return request.wfile.write(data)

    @contextmanager
    def running(self):
        methods = {"do_GET": lambda request: self.answer(request), "log_message": lambda *_: None}
        handler = type("Handler", (BaseHTTPRequestHandler,), methods)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            server.socket.listen(128)  # The kernel asks for all its packages at once.
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            try:
                yield self
            finally:
                self._closing.set()
                server.shutdown()


def write_distribution(folder):
    """The real runtime and list, with tiny wheels for a few packages and what they need."""
    shutil.copytree(npm_package("pyodide"), folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    entries = lock["packages"]
    needed = {name.lower() for each in STAND_INS for name in entries[each]["depends"]}
    for name in needed | set(STAND_INS):
        entry = entries[name]
        module = name.replace("-", "_")
        with ZipFile(folder / entry["file_name"], "w") as wheel:
            wheel.writestr(f"{module}-{entry['version']}.dist-info/METADATA", f"Name: {name}")
            for member, code in STAND_INS.get(name, {f"{module}.py": ""}).items():
                wheel.writestr(member, code)
        entry["sha256"] = sha256((folder / entry["file_name"]).read_bytes()).hexdigest()
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def build_plain_site(folder):
    """In `site` within the folder, from the stand-in."""
    write_distribution(folder / "pyodide")
    with Host(folder).running() as mirror:
        build_site(folder / "site", [], title="Alpine", pyodide=f"{mirror.url}/pyodide")
