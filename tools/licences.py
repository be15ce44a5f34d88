"""Prints the licences of the crates that are compiled into a static site."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

SHIPPED = ["foible-browser", "foible-plugins-builtin", "foible-plugins-script"]
PREFIXES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "UNLICENSE")


def cargo(*args: str) -> str:
    return subprocess.run(["cargo", *args, "--locked"], check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    packages = [f"--package={name}" for name in SHIPPED]
    tree = cargo("tree", *packages, "--target=wasm32-unknown-unknown", "--edges=normal,no-proc-macro", "--prefix=none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    holders = defaultdict(list)
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        label = f"{package['name']} v{package['version']}"
        if label not in used or package["source"] is None:
            continue
        folder = Path(package["manifest_path"]).parent
        files = [file for file in sorted(folder.iterdir()) if file.is_file() and file.name.upper().startswith(PREFIXES)]
        texts = ["\n".join(line.strip() for line in file.read_text().strip().splitlines()) for file in files]
        for text in texts or [package["license"]]:
            holders[text].append(label)
    for text, labels in sorted(holders.items(), key=lambda item: (item[1], item[0])):
        print(f"## {', '.join(labels)}\n\n{text}\n")


if __name__ == "__main__":
    main()
