"""Refuses includes that go against the order of the folders. Usage: layers.py [CHECKOUT]"""
import re
import sys
from pathlib import Path
from typing import Iterator


def read_order(root: Path) -> list[str]:
    found = re.findall(r"set\(AB_MODULES ([^)]*)\)", (root / "CMakeLists.txt").read_text())
    return str(found[0]).split()


def read_uses(root: Path) -> dict[str, list[str]]:
    """What each folder's ab_module() lists."""
    pattern = r"^ab_module\((\w+)(?:\s+USES\s([a-z0-9\s]*))?"
    return {
        name: uses.split()
        for path in root.glob("src/**/*.build.cmake")
        for name, uses in re.findall(pattern, path.read_text(), re.MULTILINE)
    }


def reachable(module: str, uses: dict[str, list[str]]) -> set[str]:
    return {module}.union(*(reachable(used, uses) for used in uses[module]))


def include_faults(root: Path, module: str, allowed: set[str]) -> Iterator[str]:
    for folder in (root / "src" / module, root / "include/animblend" / module):
        for path in sorted(folder.glob("**/*.[ch]")):
            for number, line in enumerate(path.read_text().splitlines(), 1):
                found = re.match(r'#include "(animblend/)?(\w+)/', line)
                if not found or found[2] in (module, "animblend"):  # client.h belongs to no folder
                    continue
                where = f"{path.relative_to(root)}:{number}"
                if found[2] not in allowed:
                    yield f"{where}: {module} may not use {found[2]}"
                elif not found[1]:
                    yield f"{where}: that header is private to {found[2]}"


def faults(root: Path) -> Iterator[str]:
    order, uses = read_order(root), read_uses(root)
    upward = [
        f"{module} lists {used}, which does not come before it in AB_MODULES"
        for module in uses
        for used in uses[module]
        if used not in order[:order.index(module)]
    ]
    yield from upward
    if not upward:
        for module in uses:
            yield from include_faults(root, module, reachable(module, uses))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1] if len(sys.argv) > 1 else "."))) or None)
