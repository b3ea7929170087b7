"""Headless Chromium: one browser and one page for the life of a worker."""

from __future__ import annotations

import functools
import http.server
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Error, sync_playwright

from opconform.worker.adapter import Unavailable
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


class Chromium:
    """A page that has run `scripts`, and then their function `start(options)`.

    `folder` is what the page can fetch, and a relative script lies in it. `engine` is what is to compute.
    """

    def __init__(
        self, folder: Path, scripts: Sequence[Path], engine: str, options: Mapping[str, Any]
    ) -> None:
        flags = [*_OFFLINE, *options.get("gpu_flags", _SOFTWARE_GPU)]
        executable, address = _chromium(), _serve(folder)
        _use_temporary_folder()
        try:
            browser = (
                sync_playwright().start().chromium.launch(executable_path=executable, args=flags, timeout=0)
            )
            self.page = browser.new_page()
            self.page.set_default_timeout(0)
            self.page.goto(address)
            for script in [Path(__file__).with_name("device.js"), *scripts]:
                if script.is_absolute():
                    self.page.add_script_tag(path=script)
                else:
                    self.page.add_script_tag(url=address + script.as_posix())
            self.device: str = self.page.evaluate("engine => deviceOf(engine)", engine)
            self.started = self.page.evaluate("options => start(options)", dict(options))
        except Error as error:
            raise Unavailable(
                f"{executable} cannot run {engine}: {error.message.splitlines()[0]}",
                "name another Chromium in OPCONFORM_CHROMIUM, or change option 'gpu_flags'",
            ) from None
        self.versions = {"chromium": browser.version}

    def ask(self, job: Any) -> Any:
        """The answer of the scripts' function `run(job)`."""
        try:
            return self.page.evaluate("job => run(job)", job)
        except Error as error:
            # The harness records a crash, and starts a new worker with a new browser.
            print(f"the page crashed: {error.message}", flush=True)
            os._exit(1)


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
