"""Bring the site up to date, with its labs, and serve it on this computer alone.

``python -m tools.serve [PORT]`` works alike on every system.
"""

import argparse
import sys
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from typing import Any

from tools import SITE
from tools.build import build

# Python's own table. The system's may call a script plain text, which stops the labs.
TYPES = MimeTypes()
TYPES.add_type("font/woff2", ".woff2")


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args, directory=str(SITE))

    def guess_type(self, path: Any) -> str:
        return TYPES.guess_type(path)[0] or "application/octet-stream"

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # Show a rebuilt page at once.
        super().end_headers()

    def log_message(self, *args: Any) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description="Build and serve the book.")
    parser.add_argument("port", nargs="?", type=int, default=8000)
    parser.add_argument("--as-built", action="store_true", help="do not build first")
    port = (options := parser.parse_args()).port
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except (OSError, OverflowError) as problem:
        sys.exit(f"Cannot serve on port {port} ({problem}). Choose another port.")
    with server, suppress(KeyboardInterrupt):
        if not options.as_built:
            build()
        address = f"http://127.0.0.1:{server.server_port}"
        print(f"Read the book at {address}. Press Ctrl+C to stop.", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main()
