"""Make docs/report.png from a results file.

    python docs/screenshot.py reports/results.json [VIEW]

VIEW is what follows the # in the page's address, such as 'backend=torch&backend=jax'.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from opconform import report, results

with tempfile.TemporaryDirectory() as out, sync_playwright() as playwright:
    report.write(results.load(Path(sys.argv[1])), Path(out))
    browser = playwright.chromium.launch(
        executable_path=os.environ.get("OPCONFORM_CHROMIUM") or shutil.which("chromium"),
        args=["--host-resolver-rules=MAP * ~NOTFOUND"],
    )
    page = browser.new_page(viewport={"width": 1440, "height": 1160})
    page.goto(f"{Path(out, 'index.html').as_uri()}#{''.join(sys.argv[2:3])}")
    page.wait_for_selector("h1")
    page.screenshot(path=Path(__file__).with_name("report.png"))
