"""The shape of the code that import-linter cannot hold."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

TOP = Path(__file__).parents[1]
FILES = {".".join(f.relative_to(TOP).with_suffix("").parts): f for f in TOP.glob("snapbox/**/*.py")}


def imports(file):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{name.name}" for name in node.names))


def test_no_file_imports_itself_by_way_of_others():
    graph = {module: FILES.keys() & imports(file) for module, file in FILES.items()}
    assert len([*TopologicalSorter(graph).static_order()]) == len(FILES) > 50


def test_no_two_files_share_a_name():
    names = Counter(file.name for file in FILES.values() if not file.name.startswith("__"))
    assert [name for name, count in names.items() if count > 1] == []
