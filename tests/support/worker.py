"""One of several worker processes on the same records, as a WSGI server would run it."""

import argparse
import logging
import sys

from waitress.server import create_server

from glifos_web import create_app

COMMAND = (sys.executable, "-m", "tests.support.worker")

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--instance")
    parser.add_argument("--port", type=int)
    options, _others = parser.parse_known_args()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(create_app(options.instance), host="127.0.0.1", port=options.port)
    print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
    server.run()
