"""Rules of the layout that import-linter cannot see."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

from bricabrac.games import BUILT_IN
from bricabrac.paths import WEB
from tests.support.games import ROOT

PACKAGE = WEB.parent
SCRIPTS = [path for path in WEB.rglob("*.js") if "vendor" not in path.parts]


def test_the_pages_imports_have_no_circle():
    def imports(path):
        names = re.findall(r'^(?:import|\}) .*from "(.*)";', path.read_text("utf-8"), re.M)
        return {(path.parent / name).resolve() for name in names}

    graph = {path: imports(path) for path in SCRIPTS}
    graph[WEB / "games" / "index.js"] |= set(WEB.glob("games/*/index.js"))  # loaded as it runs
    assert len(graph[WEB / "table" / "turn.js"]) >= 3
    TopologicalSorter(graph).prepare()  # it raises CycleError, which names the circle


def test_shared_code_names_no_game():
    def without_prose(path):
        """Python's docstrings and descriptions may give a game as an example."""
        text = path.read_text("utf-8")
        if path.suffix != ".py":
            return text
        tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and " " in str(node.value):
                node.value = ""
        return ast.unparse(tree)

    sources = [p for p in PACKAGE.rglob("*") if p.suffix in (".py", ".js", ".css", ".html")]
    naming = {
        path.relative_to(PACKAGE).as_posix()
        for path in sources
        if not set(BUILT_IN) & set(path.parts)
        and re.search("klunker|fundst", without_prose(path), re.I)
    }
    assert naming == {"games/__init__.py", "__init__.py", "api.py"}  # the list, and public views


def test_all_that_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [needs for name, needs in project["optional-dependencies"].items() if name != "dev"]
    declared = {plain(need) for needs in (project["dependencies"], *extras) for need in needs}
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).partition(".")[0]
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    others, sources = imported - {"bricabrac", *sys.stdlib_module_names}, packages_distributions()
    assert len(others) > 15
    assert not [name for name in others if not declared & set(map(plain, sources[name]))]
