"""The Python that the site downloads: trimmed, compiled and packed."""

import hashlib
import io
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from .packages import CACHE, PYODIDE, run

Files = dict[str, bytes]

HERE = Path(__file__).parent
UNUSED_IN_PYTHON = """
    _pyrepl/* multiprocessing/* unittest/* wsgiref/* xml/* xmlrpc/*
    _pydatetime.py _pyio.py bdb.py doctest.py imaplib.py mailbox.py optparse.py pdb.py
    pickletools.py plistlib.py poplib.py pydoc.py smtplib.py
""".split()  # noqa: SIM905
UNUSED_IN_WHEELS = """
    */tests/* *_tests.*.so *.pyi *.pxd *.a */include/* */_examples/* *.dist-info/*
    numpy/f2py/* numpy/fft/* numpy/polynomial/* numpy/testing/*
""".split()  # noqa: SIM905


def read(archive: Path) -> Files:
    with ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist() if not name.endswith("/")}


def split(files: Files, patterns: Iterable[str]) -> tuple[Files, Files]:
    """The files whose names match a pattern, and the others."""
    found = {name for pattern in patterns for name in files if fnmatchcase(name, pattern)}
    return {name: files[name] for name in found}, {n: files[n] for n in files.keys() - found}


def compiled(files: Files, pyodide: Path) -> bytes:
    """A zip of `files`, with bytecode in place of source, which a browser would be slow to compile.

    Only Pyodide's own Python can make its bytecode. That takes seconds, so the result is kept.
    """
    sources, script = _zipped(files), HERE / "compile.js"
    key = hashlib.sha256(PYODIDE.encode() + script.read_bytes() + sources).hexdigest()
    kept = CACHE / f"{key[:16]}.zip"
    if not kept.exists():
        (draft := kept.with_suffix(".draft")).write_bytes(sources)
        run(["node", str(script), str(draft)], pyodide)
        draft.replace(kept)
    return kept.read_bytes()


def _zipped(files: Files) -> bytes:
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return data.getvalue()
