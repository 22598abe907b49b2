"""Where the command writes, and what it leaves behind when it cannot."""

import os
import signal
import stat
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import click
import numpy as np
import pytest

from tests.support import ROOT, SAMPLES, command
from thetalab.cli.main import thetalab
from thetalab.files.layout.body import Body

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices and signals")
ENGEL = SAMPLES / "engel.csv"


def process(*arguments, before="pass", **streams):
    script = f"import os, signal, resource; {before}; import thetalab.cli.__main__ as c; c.main()"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(
        [sys.executable, "-B", "-c", script, *map(str, arguments)], cwd=ROOT, check=False, **streams
    )


@pytest.fixture(params=["--save", "--report", "-o"])
def writing(request, tmp_path_factory):
    """A command that lacks only its output's path."""
    if request.param != "-o":
        return ["fit", ENGEL, request.param]
    model = tmp_path_factory.mktemp("model") / "m.json"
    command("fit", ENGEL, "--save", model)
    return ["predict", model, ENGEL, "-o"]


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_permissions_and_its_link(tmp_path, writing, mode):
    (real := tmp_path / "real").touch()
    real.chmod(mode)
    (link := tmp_path / "link").symlink_to("real")
    assert command(*writing, link).exit_code == 0
    assert link.is_symlink() and "foodexp" in real.read_text("utf-8")
    assert stat.S_IMODE(real.stat().st_mode) == mode and len(list(tmp_path.iterdir())) == 2


def test_a_pipe_is_written_to_and_not_over(tmp_path, writing):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_bytes)
        assert command(*writing, pipe).exit_code == 0
        assert b"foodexp" in received.result(30) and pipe.is_fifo()


def test_standard_output_by_name_is_appended_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        process("fit", ENGEL, "--save", "/dev/stdout", stdout=stream)
    assert log.read_text("utf-8").startswith("earlier\n{") and "agree" in log.read_text("utf-8")


def test_two_outputs_with_one_path_are_refused(tmp_path):
    (tmp_path / "link").symlink_to("out")
    result = command("fit", ENGEL, "--save", tmp_path / "out", "--report", tmp_path / "link")
    assert result.exit_code == 2 and "Two outputs" in result.stderr
    assert not (tmp_path / "out").exists()


def test_the_file_on_standard_input_is_not_overwritten(tmp_path):
    (data := tmp_path / "t.csv").write_bytes(ENGEL.read_bytes())
    with data.open() as stream:
        done = process("fit", "-", "--save", data, stdin=stream)
    assert done.returncode == 2 and data.read_bytes() == ENGEL.read_bytes()


@pytest.mark.parametrize(
    ("before", "status"),
    [
        ("os.fsync = lambda _: signal.raise_signal(signal.SIGINT)", 130),
        ("os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)", 143),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))", 2),
    ],
)
def test_an_interrupt_or_a_full_disk_leaves_the_old_file_alone(tmp_path, before, status):
    (old := tmp_path / "m.json").write_text("keep")
    usual = "signal.signal(signal.SIGINT, signal.default_int_handler)"
    done = process("fit", ENGEL, "--save", old, before=f"{usual}; {before}")
    assert done.returncode == status and b"Traceback" not in done.stderr
    assert (old.read_text(), list(tmp_path.iterdir())) == ("keep", [old])


def test_an_interrupt_while_starting_is_quiet():
    hook = "lambda event, args: event == 'import' and args[0] == 'numpy' and signal.raise_signal(2)"
    usual = "signal.signal(2, signal.default_int_handler); import sys"
    done = process("fit", ENGEL, before=f"{usual}; sys.addaudithook({hook})")
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")


def test_a_full_standard_output_is_named():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = process("fit", ENGEL, stdout=full)
    assert done.returncode == 2
    assert done.stderr == b"Error: Cannot write the output: No space left on device.\n"


def test_arguments_are_never_expanded_as_file_patterns(monkeypatch):
    passed = {}
    monkeypatch.setattr(click.Group, "main", lambda self, **options: passed.update(options))
    thetalab.main()
    assert passed == {"windows_expand_args": False}


@pytest.mark.parametrize("last", [b"", b"5,x\n", b"5\n"])
def test_no_parser_thread_still_holds_the_text_when_parsing_returns(monkeypatch, last):
    """One that did would abort the process if that were exiting."""
    lent, watch = [], weakref.ref
    monkeypatch.setattr(
        weakref, "ref", lambda *given: lent.append(watch(given[0])) or watch(*given)
    )
    for _ in range(100):
        Body(b"1,2\n3,4\n" + last, 0, 1, "comma").rectangular(2, {0, 1}, ".")
        assert lent and not any(isinstance(reference(), np.ndarray) for reference in lent)
