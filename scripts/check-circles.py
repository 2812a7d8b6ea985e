"""Fails if source files of one crate depend on each other in a circle.

A file depends on another if it names one of its items by a path, directly or through re-exports. Tests are left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'', re.DOTALL)
TESTS = re.compile(r"^#\[cfg\((?:all\()?test\b[^\n]*\n(?:pub\S* )?mod \w+ \{.*", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\b(pub(?:\([^)]*\))? )?use ([^;]+);")
PATH = re.compile(r"(?<![:\w])\w+(?:::\w+)+")


def expanded(tree: str) -> Iterator[str]:
    """The paths in `a::{b, c::{d, e}}`."""
    while group := re.search(r"((?:\w+::)*)\{([^{}]*)\}", tree):
        members = (group[1] + member.strip() for member in group[2].split(",") if member.strip())
        tree = tree[: group.start()] + ",".join(members) + tree[group.end() :]
    return iter(tree.split(","))


def imports_of(code: str) -> dict[str, str]:
    """Each name that a `use` brings in, with its path."""
    paths = [path.split() for use in USE.finditer(code) for path in expanded(use[2])]
    return {words[-1].split("::")[-1]: words[0] for words in paths}


class Crate:
    def __init__(self, source: Path) -> None:
        self.files: dict[Module, Path] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            self.files[parts[:-1] if parts[-1] in ("lib", "main", "mod") else parts] = file
        self.code = {module: TESTS.sub("", NOT_CODE.sub("", file.read_text())) for module, file in self.files.items()}
        self.imports = {module: imports_of(code) for module, code in self.code.items()}

    def home(self, module: Module, path: list[str]) -> Module | None:
        """The module that defines what `path` names in `module`, or None for another crate."""
        name, rest = path[0], path[1:]
        inner = {"crate": (), "self": module, "super": module[:-1]}.get(name, (*module, name))
        if inner in self.files:
            return self.home(inner, rest) if rest else inner
        if imported := self.imports[module].get(name):
            start = imported.split("::")
            is_ours = start[0] in ("crate", "self", "super") or (*module, start[0]) in self.files
            return self.home(module, start + rest) if is_ours else None
        return module

    def dependencies(self, module: Module) -> set[Module]:
        code = self.code[module]
        body = USE.sub("", code)
        paths = [path.split()[0] for use in USE.finditer(code) if not use[1] for path in expanded(use[2])]
        # A re-export counts only if the file also uses it.
        paths += [name for name in self.imports[module] if re.search(rf"(?<!mod )\b{re.escape(name)}\b", body)]
        paths += PATH.findall(body)
        # A macro declares some modules, and so hides their use.
        children = (child[-1] for child in self.files if child and child[:-1] == module)
        paths += [child for child in children if f"mod {child};" not in code]
        homes = (self.home(module, path.split("::")) for path in paths)
        return {home for home in homes if home is not None and home != module}


def main() -> None:
    circles = []
    for source in sorted((Path(__file__).parent.parent / "crates").glob("*/src")):
        crate = Crate(source)
        graph = {module: crate.dependencies(module) for module in crate.files}
        while True:
            try:
                TopologicalSorter(graph).prepare()
                break
            except CycleError as error:
                circle = error.args[1][::-1]
                circles.append(" uses ".join(str(crate.files[module]) for module in circle))
                graph[circle[0]].remove(circle[1])
    sys.exit("\n".join(circles) or None)


if __name__ == "__main__":
    main()
