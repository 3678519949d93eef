"""The expert as it was at an earlier commit, read from git and played under today's rules."""

import importlib
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

ROOT = Path(__file__).resolve().parents[1]
FOLDER = "engine/players/expert"


def expert_at(revision: str, repository: Path = ROOT) -> ModuleType:
    """Raises LookupError if the repository has no expert at that revision."""

    def git(*arguments: str) -> bytes:
        return subprocess.check_output(["git", *arguments], cwd=repository, stderr=subprocess.PIPE)

    try:
        found = git("rev-parse", "--verify", "--end-of-options", f"{revision}:{FOLDER}")
    except (OSError, subprocess.CalledProcessError):
        raise LookupError(f"git finds no expert at {revision!r}. Is the clone shallow?") from None
    tree = found.decode().strip()
    # The copy is kept, where git ignores it, so that its kernels are compiled only once.
    name, shelf = f"expert_{tree}", repository / "__pycache__"
    if not (shelf / name).exists():
        shelf.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=shelf) as scratch:
            (copy := Path(scratch, name)).mkdir()
            for file in git("ls-tree", "--name-only", tree).decode().splitlines():
                data = git("show", f"{tree}:{file}")
                if file.endswith(".py"):
                    data = data.replace(b"engine.players.expert", name.encode())
                (copy / file).write_bytes(data)
            try:
                copy.rename(shelf / name)
            except OSError:
                if not (shelf / name).exists():  # or else another job was quicker
                    raise
    if str(shelf) not in sys.path:
        sys.path.append(str(shelf))
    importlib.invalidate_caches()
    return importlib.import_module(name)
