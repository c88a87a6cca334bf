"""Print pip constraints for the lowest versions that pyproject.toml allows: make lowest"""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    file = Path(__file__).parent.parent / "pyproject.toml"
    project = tomllib.loads(file.read_text("utf-8"))["project"]
    for needs in (project["dependencies"], *project["optional-dependencies"].values()):
        for need in needs:
            if lowest := re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", need):
                print(f"{lowest[1]}=={lowest[2]}")
