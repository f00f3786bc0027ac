"""The packages that the site ships, fetched from their makers and checked against these hashes."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

CACHE = Path(__file__).parent.parent / "build" / "website"

PYODIDE = "314.0.8"
WHEELS = {
    "msgspec": "0.23.0",
    "numpy": "2.6.0rc1",  # the first release with a wheel for this Pyodide
}
_PLATFORM = "pyemscripten_2026_0_wasm32"
_SHA256 = {
    "pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "msgspec": "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    "numpy": "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}


def pyodide() -> Path:
    """The folder of Pyodide's files."""
    archive = _fetch("pyodide", PYODIDE, ["npm", "pack", "--silent", f"pyodide@{PYODIDE}"])
    (folder := CACHE / "pyodide").mkdir(exist_ok=True)
    with tarfile.open(archive) as files:
        for member in files:
            if file := files.extractfile(member):
                path, data = folder / Path(member.name).name, file.read()
                if not path.exists() or path.read_bytes() != data:  # Another build may be reading.
                    path.write_bytes(data)
    return folder


def wheel(name: str) -> Path:
    version = WHEELS[name]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    target = ["--only-binary=:all:", "--python-version=3.14", f"--platform={_PLATFORM}"]
    return _fetch(name, version, [*pip, "--no-deps", *target, f"{name}=={version}"])


def run(command: list[str], folder: Path) -> None:
    if not (program := shutil.which(command[0])):
        sys.exit(f"Building the site needs {command[0]}. Install Node.js, which comes with npm.")
    if subprocess.run([program, *command[1:]], cwd=folder, stdout=subprocess.DEVNULL).returncode:
        sys.exit(f"The site was not built, because this failed: {' '.join(command)}")


def _fetch(name: str, version: str, command: list[str]) -> Path:
    folder = CACHE / f"{name}-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    if not any(folder.iterdir()):
        run(command, folder)
    file = next(folder.iterdir())
    if hashlib.sha256(file.read_bytes()).hexdigest() != _SHA256[name]:
        file.unlink()
        sys.exit(f"The site was not built, because {file.name} does not have the pinned hash.")
    return file
