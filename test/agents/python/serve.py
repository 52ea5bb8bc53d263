"""Serves `app` from the module that is named, on a free loopback port, until standard input closes."""

import importlib
import os
import socket
import sys
import threading

import uvicorn


def exit_with_parent():
    sys.stdin.read()
    os._exit(0)


threading.Thread(target=exit_with_parent, daemon=True).start()
app = importlib.import_module(sys.argv[1]).app
listener = socket.create_server(("127.0.0.1", 0))
print(f"port: {listener.getsockname()[1]}", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
