"""From results to what people and CI read. This package reads results only."""

from pathlib import Path

from opconform.errors import InputError
from opconform.files import replace_file
from opconform.report import junit, markdown, page
from opconform.report.diff import compare
from opconform.results import Results, dumps


def write(results: Results, out: Path, baseline: Results | None = None) -> None:
    """The results go first: the other files can be rebuilt from them."""
    try:
        replace_file(out / "results.json", dumps(results))
        changes = compare(baseline, results) if baseline else None
        replace_file(out / "index.html", page.render(results, changes))
        replace_file(out / "matrix.md", markdown.render(results, changes))
        replace_file(out / "junit.xml", junit.render(results))
    except OSError as error:
        raise InputError(f"{out}: cannot write the report here: {error.strerror or error}") from None
