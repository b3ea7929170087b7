"""Running JavaScript in Chromium, with the node_modules of the folder that a script is run in."""

import os
import shutil
import sys

from playwright.sync_api import sync_playwright


def installed(path, packages):
    if not os.path.exists(f"node_modules/{path}"):
        print(f"run `npm install {packages}` here first", file=sys.stderr)
        sys.exit(2)


def on_page(bundles, function, argument):
    software = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--use-webgpu-adapter=swiftshader"]
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--enable-unsafe-webgpu"]
    chromium = shutil.which(os.environ.get("OPCONFORM_CHROMIUM", "chromium"))
    with sync_playwright() as driver:
        page = driver.chromium.launch(
            executable_path=chromium, args=flags + OPTIONS.get("gpu_flags", software)
        ).new_page()

        # Every request is answered from disk. WebGPU needs the page's address to be a secure one.
        def answer(route):
            path = "node_modules/" + route.request.url.split("/", 3)[3]
            route.fulfill(path=path) if os.path.isfile(path) else route.fulfill(body="")

        page.context.route("**/*", answer)
        page.goto("http://127.0.0.1/")
        for bundle in bundles:
            page.add_script_tag(url=f"/{bundle}")
        return page.evaluate(function, argument)
