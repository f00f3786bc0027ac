// Run in Pyodide's folder, this turns each .py file of the given zip into a .pyc file.
// Docstrings and assertions are left out, as under `python -OO`, to save download.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const archive = process.argv[2];
const { loadPyodide } = await import(pathToFileURL("pyodide.mjs").href);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });

python.FS.writeFile("in.zip", readFileSync(archive));
python.runPython(`
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from zipfile import ZipFile, ZipInfo

with ZipFile("in.zip") as sources, ZipFile("out.zip", "w") as out:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            Path("in.py").write_bytes(data)
            compile("in.py", "out.pyc", name, doraise=True, optimize=2,
                    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
            name, data = name + "c", Path("out.pyc").read_bytes()
        out.writestr(ZipInfo(name), data)
`);
writeFileSync(archive, python.FS.readFile("out.zip"));
