"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from opconform.runner.options import HELP

Backends = Annotated[list[str] | None, Option("--backend", help=HELP["backend"], metavar="B")]
Specs = Annotated[list[Path] | None, Option("--spec", help=HELP["spec"], metavar="FILE_OR_DIR")]
Ops = Annotated[list[str] | None, Option("--op", help=HELP["op"], metavar="PATTERN")]
Excluded = Annotated[list[str] | None, Option("--exclude", help=HELP["exclude"], metavar="PATTERN")]
Checks = Annotated[list[str] | None, Option("--check", help=HELP["check"], metavar="C")]
Dtypes = Annotated[list[str] | None, Option("--dtype", help=HELP["dtype"], metavar="D")]
Tier = Annotated[str, Option(help=HELP["tier"])]
Seed = Annotated[int, Option(help=HELP["seed"])]
MustDetect = Annotated[str | None, Option(help=HELP["must-detect"], metavar="E")]
CallTimeout = Annotated[float, Option(help=HELP["call-timeout"], metavar="SECONDS")]
