"""Checks what ARCHITECTURE.md promises of host/: layers, purity, no circles, and one type for each name."""

import graphlib
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMPURE = re.compile(
    r"std::(fs|process|thread|env|net)\b|\b(Instant|SystemTime|UNIX_EPOCH|tokio)\b|\.(is_file|exists)\(\)"
)
TYPE = re.compile(r"^(?:pub(?:\(\w+\))? )?(?:struct|enum|trait|type) (\w+)", re.MULTILINE)
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")

Module = tuple[str, ...]


def source_of(file: Path) -> str:
    """Without its tests, comments and strings."""
    code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"""'"'|"(?:[^"\\]|\\.)*"|//[^\n]*""", "", code, flags=re.DOTALL)


def modules_of(crate: Path) -> dict[Module, str]:
    modules = {}
    for file in sorted((crate / "src").rglob("*.rs")):
        parts = file.relative_to(crate / "src").with_suffix("").parts
        if parts[-1] != "tests":
            modules[parts[:-1] if parts[-1] in ("lib", "mod") else parts] = source_of(file)
    return modules


def paths_in(tree: str) -> Iterator[str]:
    """The single paths of a `use`, as rustfmt writes it: with one pair of braces at most."""
    head, _, names = "".join(re.sub(r" as \w+", "", tree).split()).partition("{")
    yield from (head + name for name in names.rstrip(",}").split(","))


def home_of(path: str, here: Module, modules: dict[Module, str]) -> Module | None:
    """The module that defines what a path names, through any re-exports. None for another crate's."""
    words = path.split("::")
    if words[0] not in ("crate", "super", "self") and (*here, words[0]) not in modules:
        return None
    for word in words:
        if word in ("crate", "super", "self"):
            here = {"crate": (), "super": here[:-1], "self": here}[word]
        elif (*here, word) in modules:
            here = (*here, word)
        else:
            imported = (path for _, tree in USE.findall(modules[here]) for path in paths_in(tree))
            origin = next((path for path in imported if path.endswith(f"::{word}")), None)
            return home_of(origin, here, modules) if origin else here
    return here


def circles_in(modules: dict[Module, str]) -> Iterator[str]:
    """Between files, and between a folder and its siblings."""
    graph: dict[str, set[str]] = defaultdict(set)
    for module, code in modules.items():
        used = [path for public, tree in USE.findall(code) if not public for path in paths_in(tree)]
        for path in used + INLINE_PATH.findall(USE.sub("", code)):
            target = home_of(path, module, modules)
            if target is None or target == module:
                continue
            graph["::".join(module)].add("::".join(target))
            fork = next((depth for depth, (a, b) in enumerate(zip(module, target, strict=False)) if a != b), None)
            if fork is not None:
                graph["::".join(module[: fork + 1]) + "::*"].add("::".join(target[: fork + 1]) + "::*")
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1]
            yield " <- ".join(name or "crate" for name in circle)
            graph[circle[1]].remove(circle[0])


def problems() -> Iterator[str]:
    rows = re.findall(r"^\| (\w[\w ]*) \| (`.*?`) \|", (ROOT / "ARCHITECTURE.md").read_text(), re.MULTILINE)
    layers = {
        crate: (depth, kind) for depth, (kind, names) in enumerate(rows) for crate in re.findall(r"`(\w+)`", names)
    }
    manifests = {path.parent: tomllib.loads(path.read_text()) for path in sorted(ROOT.glob("host/*/Cargo.toml"))}
    folders = {manifest["package"]["name"]: crate.name for crate, manifest in manifests.items()}
    types = defaultdict(list)

    for crate, manifest in manifests.items():
        depth, kind = layers[crate.name]
        tables = [manifest, *manifest.get("target", {}).values()]
        for other in (folders[name] for table in tables for name in table.get("dependencies", {}) if name in folders):
            if layers[other][0] <= depth:
                yield f"{crate.name} depends on {other}, which is not below it"
            if kind in ("Program", "Front ends") and layers[other][1] not in ("Front ends", "Library"):
                yield f"{crate.name} depends on {other}, and not only on the library"
        modules = modules_of(crate)
        yield from (f"{crate.name} has a circle: {circle}" for circle in circles_in(modules))
        for module, code in modules.items():
            place = "::".join((crate.name, *module))
            # A module for the browser stands in for a native one, so it has the same names.
            for name in TYPE.findall(code) if "browser" not in module else []:
                types[name].append(place)
            if kind == "Pure" and (impure := IMPURE.search(code)):
                yield f"{place} should be pure, but has {impure[0]}"
    yield from (f"{name} is a type in {' and in '.join(places)}" for name, places in types.items() if len(places) > 1)


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
