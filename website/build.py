"""`python -m website.build` writes the folder `site`."""

import base64
import gzip
import hashlib
import json
import shutil
from pathlib import Path

import thirtyone
from thirtyone.browser.protocol import ServiceOptions, encode, welcome
from thirtyone.store import backup

from . import archives, packages
from .archives import Files, split

HERE = Path(__file__).parent
GAME = Path(thirtyone.__file__).parent
PAGE = GAME / "browser" / "page"
PARTS = [
    "bots",
    "coach",
    "engine",
    "files",
    "playout",
    "practice",
    "browser/protocol",
    "stats",
    "store",
    "table",
    "words",
]
NEEDED = ["*.js", "*.css", "*.bin"]
"""The files without which there is no play."""
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "style-src 'self'; img-src 'self'; manifest-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
HEAD = """
    <meta http-equiv="Content-Security-Policy" content="{policy}" />
    <script>{script}</script>
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="stylesheet" href="page/site.css" />"""


def build() -> Files:
    """Every file of the site, by its path.

    Code lies under names made from its contents, so no cache can mix two builds.
    """
    pyodide = packages.pyodide()
    wheels: Files = {}
    for name in packages.WHEELS:
        wheels |= archives.read(packages.wheel(name))
    scripts = {
        name.replace(".mjs", ".js"): (pyodide / name).read_bytes()
        for name in ("pyodide.mjs", "pyodide.asm.mjs")
    }
    scripts_folder = f"pyodide-{_name_for(scripts)}"
    site = _under(scripts_folder, scripts) | _files_in(HERE / "static")
    site["licences.txt"] = _licences(wheels)

    listed = {}
    for name, data in _archives(pyodide, wheels).items():
        # Some hosts would unzip a name that ends in .gz.
        path = f"{name}-{_name_for({name: data})}.bin"
        site[path] = gzip.compress(data, compresslevel=6, mtime=0)
        listed[name] = {"path": path, "zipped": len(site[path]), "size": len(data)}

    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    page = split(_files_in(PAGE) | _files_in(HERE / "page"), ["*.js", "*.css", "*.svg"])[0]
    faults = page.pop("faults.js").decode().replace("\r", "")  # as a browser reads HTML
    page["build.js"] = _constants(
        ARCHIVES=listed,
        PYODIDE=f"../{scripts_folder}/",
        LOCK={"info": lock["info"], "packages": {}},
        WELCOME=json.loads(encode(welcome(ServiceOptions(), "site"))),
        LARGEST_STORE=backup.LARGEST,
    )
    page_folder = f"page-{_name_for(page)}"
    site |= _under(page_folder, page)
    html = _html(site, faults).replace('"page/', f'"{page_folder}/')
    return site | {
        "index.html": html.encode(),
        "build.json": _offline_list(site, html),
        "service-worker.js": (HERE / "service-worker.js").read_bytes(),
    }


def _archives(pyodide: Path, wheels: Files) -> Files:
    library = archives.read(pyodide / "python_stdlib.zip")
    game = split(
        _files_in(GAME), ["__init__.py", "browser/__init__.py", *(f"{part}/*" for part in PARTS)]
    )[0]
    weights, game = split(_under("thirtyone", split(game, ["*.pyc"])[1]), ["*.npz"])
    numpy, other_wheels = split(split(wheels, archives.UNUSED_IN_WHEELS)[1], ["numpy*"])
    sources = {
        "library": split(library, archives.UNUSED_IN_PYTHON)[1],
        "game": game | other_wheels | {"worker.py": (HERE / "worker.py").read_bytes()},
        "numpy": numpy | weights,
    }
    compiled = {name: archives.compiled(files, pyodide) for name, files in sources.items()}
    return compiled | {"wasm": (pyodide / "pyodide.asm.wasm").read_bytes()}


def _html(site: Files, faults: str) -> str:
    checked = json.dumps(sorted(split(site, ["*.js", "*.css"])[0]))
    script = f"const SCRIPTS_AND_STYLES = {checked};\n{faults}"
    policy = POLICY.replace("script-src", f"script-src 'sha256-{_hash(script.encode())}'")
    head = HEAD.format(policy=policy, script=script)
    return (PAGE / "index.html").read_text("utf-8").replace("</title>", f"</title>{head}")


def _offline_list(site: Files, html: str) -> bytes:
    """What the service worker keeps. It holds the HTML itself, since some hosts add to that."""
    needed, extras = split(split(site, ["404.html", ".*"])[1], NEEDED)
    hashes = {path: [_hash(needed[path])] for path in sorted(needed)}
    for path, data in split(needed, ["*.bin"])[0].items():  # It may arrive unzipped.
        hashes[path].append(_hash(gzip.decompress(data)))
    listed = {"page": html, "policy": POLICY, "hashes": hashes, "extras": sorted(extras)}
    return json.dumps(listed).encode()


def _hash(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _licences(wheels: Files) -> bytes:
    texts = _files_in(HERE / "licences") | split(wheels, ["*.dist-info/licenses/*"])[0]
    parts = [texts.pop("README.txt")]
    parts += [f"======== {name}\n\n".encode() + texts[name] for name in sorted(texts)]
    return b"\n\n".join(parts)


def _constants(**values: object) -> bytes:
    return "".join(
        f"export const {n} = {json.dumps(value)};\n" for n, value in values.items()
    ).encode()


def _files_in(folder: Path) -> Files:
    found = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _name_for(files: Files) -> str:
    digests = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:10]


def main() -> None:
    site, folder = build(), HERE.parent / "site"
    shutil.rmtree(folder, ignore_errors=True)
    for path, data in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    print(f"Built {folder}: {len(site)} files, {sum(map(len, site.values())) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
