"""From results to what people and CI read. This package reads results only."""

from collections.abc import Collection
from pathlib import Path

from opconform.errors import InputError
from opconform.files import replace_file
from opconform.report import folder, junit, markdown, page
from opconform.report.diff import compare
from opconform.results import Results, dumps


def write(
    results: Results, out: Path, baseline: Results | None = None, sources: Collection[Path] = ()
) -> None:
    """The results go first: the other files can be rebuilt from them.

    No old file stays beside a new one if this fails, except the `sources` that the results were read from.
    """
    folder.set_aside(out, keep=sources)
    try:
        replace_file(out / folder.RESULTS, dumps(results))
        changes = compare(baseline, results) if baseline else None
        replace_file(out / "index.html", page.render(results, changes))
        replace_file(out / "matrix.md", markdown.render(results, changes))
        replace_file(out / "junit.xml", junit.render(results))
        folder.drop_old(out)
    except OSError as error:
        raise InputError(f"{out}: cannot write the report here: {error.strerror or error}") from None
