"""Print each dependency pinned to the lowest version that pyproject.toml allows."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in map(Requirement, project["dependencies"]):
    (lowest,) = (each.version for each in requirement.specifier if each.operator == ">=")
    if not requirement.marker or requirement.marker.evaluate():
        print(f"{requirement.name}=={lowest}")
