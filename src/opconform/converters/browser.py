"""onnxruntime-web in headless Chromium: one browser and one page for the life of a worker."""

from __future__ import annotations

import base64
import functools
import http.server
import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Error, sync_playwright

from opconform.worker.adapter import Unavailable, Unsupported
from opconform.worker.marks import mark

# The page can reach its own server and nothing else.
_OFFLINE = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
_SOFTWARE_GPU = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--use-webgpu-adapter=swiftshader",
]
# The runtimes' own words for what they do not implement.
_LACKS = re.compile(
    "Could not find an implementation for|fallback to CPU EP has been explicitly disabled"
    "|cannot resolve operator|int64 is not supported|unrecognized input ''"
    "|currently only support|Reduce op requires 1 input|is not yet supported for"
)


class RuntimeRefused(Exception):
    """onnxruntime-web threw an error."""


class Browser:
    def __init__(self, options: Mapping[str, Any]) -> None:
        runtime = options["runtime"]
        if not options["npm_folder"]:
            raise Unavailable(
                f"runtime '{runtime}' needs onnxruntime-web",
                "give the backend the `npm` list of torch-onnx-wasm, and run `opconform env create` on it",
            )
        package = Path(options["npm_folder"], "node_modules", "onnxruntime-web")
        flags = [*_OFFLINE, *options.get("gpu_flags", _SOFTWARE_GPU)]
        executable, address = _chromium(), _serve(package / "dist")
        _use_temporary_folder()
        try:
            browser = (
                sync_playwright().start().chromium.launch(executable_path=executable, args=flags, timeout=0)
            )
            self.page = browser.new_page()
            self.page.set_default_timeout(0)
            self.page.goto(address)
            # This bundle holds no other runtime to fall back to, but for WebGPU's, which page.js forbids to.
            self.page.add_script_tag(url=f"{address}ort.{runtime}.min.js")
            self.page.add_script_tag(path=Path(__file__).with_name("page.js"))
            self.device: str = self.page.evaluate("runtime => start(runtime)", runtime)
        except Error as error:
            raise Unavailable(
                f"{executable} cannot run {runtime}: {error.message.splitlines()[0]}",
                "name another Chromium in OPCONFORM_CHROMIUM, or change option 'gpu_flags'",
            ) from None
        version = json.loads((package / "package.json").read_bytes())["version"]
        self.versions = {"onnxruntime-web": version, "chromium": browser.version}

    def run(self, model: bytes, inputs: Mapping[str, Any]) -> Sequence[Any]:
        feeds = {
            name: {"type": x.dtype.name, "dims": x.shape, "data": _text(x.tobytes())}
            for name, x in inputs.items()
        }
        try:
            reply = self.page.evaluate("job => run(job)", {"model": _text(model), "feeds": feeds})
        except Error as error:
            # The harness records a crash, and starts a new worker with a new browser.
            print(f"the page crashed: {error.message}", flush=True)
            os._exit(1)
        if "error" in reply:
            raise (Unsupported if _LACKS.search(reply["error"]) else RuntimeRefused)(
                # A graph that does not load is tried in a second format, whose error says nothing.
                reply["error"].partition("\nas ORT format")[0]
            )
        return [
            np.frombuffer(base64.b64decode(y["data"]), y["type"]).reshape(y["dims"]) for y in reply["outputs"]
        ]


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _chromium() -> str:
    named = os.environ.get("OPCONFORM_CHROMIUM")
    for name in [named] if named else ["chromium", "chromium-browser", "google-chrome"]:
        if path := shutil.which(name):
            return path
    raise Unavailable(
        f"OPCONFORM_CHROMIUM is {named}, which is no program" if named else "Chromium is not on the PATH",
        "install Chromium, or give its path in OPCONFORM_CHROMIUM",
    )


def _serve(folder: Path) -> str:
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=str(folder))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def _use_temporary_folder() -> None:
    """A worker is killed and never closed, so another process removes the browser's profile after it."""
    folder = os.environ["TMPDIR"] = tempfile.mkdtemp(prefix="opconform-")
    cleaner = subprocess.Popen(
        ["/bin/sh", "-c", 'read _; sleep 5; rm -rf -- "$0"', folder],
        # The writing end stays open for as long as this process lives.
        stdin=os.pipe()[0],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    # With a mark of its own, it outlives the worker.
    mark(cleaner.pid)
