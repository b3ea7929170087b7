"""The oracle's cache against diskcache, which is no dependency: pip install diskcache first."""

import multiprocessing
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import diskcache
import filelock

from opconform.files import replace_file

# A small conv2d case takes about this much.
ENTRY, COUNT = os.urandom(60_000), 500


def each(action: Callable[[str], object]) -> str:
    started = time.process_time()
    for index in range(COUNT):
        action(str(index))
    return f"{(time.process_time() - started) / COUNT * 1e6:.0f} µs"


def dies_holding(acquire: Callable[[], object]) -> None:
    child = multiprocessing.get_context("fork").Process(target=lambda: (acquire(), os._exit(1)))
    child.start()
    child.join()


with tempfile.TemporaryDirectory() as scratch:
    ours, theirs = Path(scratch, "ours"), Path(scratch, "theirs")
    cache = diskcache.Cache(theirs, eviction_policy="least-recently-used")
    print("write: ours", each(lambda key: replace_file(ours / key, ENTRY)), end="; ")
    print("diskcache", each(lambda key: cache.set(key, ENTRY)))
    print("read: ours", each(lambda key: ((ours / key).read_bytes(), os.utime(ours / key))), end="; ")
    print("diskcache", each(cache.get))

    dies_holding(lambda: filelock.FileLock(ours / "lock").acquire())
    dies_holding(diskcache.Lock(cache, "lock").acquire)
    with filelock.FileLock(ours / "lock", timeout=0):
        print("a killed process's lock: ours is free; diskcache's is", "held" if "lock" in cache else "free")

    cache.close()
    (theirs / "cache.db").write_bytes(ENTRY)
    try:
        diskcache.Cache(theirs).get("0")
        print("a damaged index: diskcache recovers")
    except Exception as error:
        print(f"a damaged index: diskcache raises {error!r}")
