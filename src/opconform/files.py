"""Where opconform's own files live, and how a file is replaced safely."""

import os
import uuid
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent


def shipped(name: str) -> Path:
    """`specs` or `adapters`: inside the package in a wheel, at the top of a checkout."""
    return PACKAGE / name if (PACKAGE / name).is_dir() else PACKAGE.parents[1] / name


def cache_dir() -> Path:
    return Path(os.environ.get("OPCONFORM_CACHE") or platformdirs.user_cache_path("opconform")).absolute()


def env_dir() -> Path:
    return Path(os.environ.get("OPCONFORM_ENVS") or cache_dir() / "envs").absolute()


def replace_file(path: Path, content: bytes | str) -> None:
    """Readers see the old file or the whole new one, whenever the writer dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
