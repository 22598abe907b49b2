"""Writing results, without harming what is already there."""

import os
import signal
import stat
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from types import FrameType

from thetalab.core.base import Refusal

STANDARD_INPUT = 0
STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def require_apart(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """No output may replace an input or another output. Pipes and devices replace nothing."""
    files = [path for path in outputs if path and not _is_special(path)]
    for path in files:
        if _same(path, STANDARD_INPUT) or any(_same(path, source) for source in inputs):
            raise Refusal(
                f"{path} is an input, so it will not be overwritten. Choose another name."
            )
    for a, b in combinations(files, 2):
        if _same(a, b) or os.path.realpath(a) == os.path.realpath(b):
            raise Refusal(f"Two outputs would both go to {b}. Give each its own name.")


def _is_special(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return False


def _same(path: Path, other: Path | int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(other))  # noqa: PTH116
    except OSError:
        return False


def write(path: Path, content: bytes) -> None:
    """A failure or an interrupt leaves any earlier file at `path` as it was."""
    try:
        if stream := next((number for number in (1, 2) if _same(path, number)), None):
            with open(stream, "wb", closefd=False) as standard:
                standard.write(content)
        elif _is_special(path):
            path.write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path, strict=False)), content)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def _replace(path: Path, content: bytes) -> None:
    old = path.stat() if os.path.lexists(path) else None
    temporary = path.with_name(f".thetalab-{os.urandom(6).hex()}.tmp")

    def opener(name: str, flags: int) -> int:
        return os.open(name, flags, 0o600 if old else 0o666)

    with _stoppable():
        try:
            with open(temporary, "xb", opener=opener) as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if old:
                with suppress(OSError, AttributeError):  # Only some may give a file away.
                    os.chown(temporary, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
                temporary.chmod(stat.S_IMODE(old.st_mode))
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink()


@contextmanager
def _stoppable() -> Iterator[None]:
    """Within the block, a signal that would end the process at once lets it clean up first."""

    def stop(number: int, frame: FrameType | None) -> None:
        sys.exit(128 + number)

    main = threading.current_thread() is threading.main_thread()
    taken = [number for number in STOPS if main and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
