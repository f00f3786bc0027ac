"""Keeps a student's bot from the teacher's files, network and environment.

nono-py asks the system to do it: Landlock and seccomp on Linux, and Seatbelt on macOS.
"""

import os
import site
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from thirtyone.engine import SetupError

_READ = [
    *(
        f"{prefix}/{part}"
        for prefix in (sys.prefix, sys.base_prefix, "", "/usr", "/usr/local", "/opt/homebrew")
        for part in ("bin", "lib", "lib64", "pyvenv.cfg", "Cellar")  # not all: /usr/src holds work
    ),
    *(*site.getsitepackages(), site.getusersitepackages(), str(Path(__file__).parents[3])),
    *("/etc/ld.so.cache", "/dev/urandom", "/sys/devices/system/cpu", "/nix/store"),
    *("/System/Library", "/Library/Frameworks"),
]
_WRITE = ["/dev/null", "/dev/shm"]  # A pool of processes keeps its locks in the second.
_PASSED_ON = ("PATH", "LD_LIBRARY_PATH", "LANG", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def can_confine() -> bool:
    if not find_spec("nono_py"):
        return False
    import nono_py

    return nono_py.is_supported()


def confined_to(folder: Path) -> dict[str, Any]:
    """Options for `Popen`. The rules are applied before Python starts, and cannot be undone."""
    import nono_py as nono

    rules = nono.CapabilitySet()
    rules.block_network()
    for paths, mode in (_READ, nono.AccessMode.READ), (_WRITE, nono.AccessMode.READ_WRITE):
        for path in filter(os.path.exists, paths):
            (rules.allow_path if Path(path).is_dir() else rules.allow_file)(path, mode)
    if rules.path_covered(str(folder)):
        raise SetupError(f"every bot could read {folder.parent}; set TMPDIR to another folder")
    rules.allow_path(str(folder), nono.AccessMode.READ_WRITE)
    env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    env |= {"HOME": str(folder), "TMPDIR": str(folder), "PYTHONUSERBASE": site.getuserbase()}
    apply = nono.apply_seccomp if sys.platform == "linux" else nono.apply  # Landlock allows UDP.
    return {"env": env, "preexec_fn": partial(apply, rules)}
