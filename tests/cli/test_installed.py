"""The wheel, used from outside the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from scripts.harness import chromium, open_model, projector, server
from tests.support import ROOT, SAMPLES, require_program


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--target",
        folder / "site",
        wheel,
    ]
    subprocess.run(install, check=True, capture_output=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder / "site"))
        patch.setenv("PATH", f"{folder / 'site' / 'bin'}{os.pathsep}{os.environ['PATH']}")
        yield folder


def test_the_wheel_holds_one_package(installed):
    with zipfile.ZipFile(next(installed.glob("*.whl"))) as wheel:
        names = wheel.namelist()
    assert {name.split("/")[0] for name in names if "dist-info" not in name} == {"thetalab"}
    assert not [name for name in names if name.endswith(".pyc")]


def test_the_command_fits(installed):
    output = subprocess.check_output(
        ["thetalab", "fit", SAMPLES / "engel.csv", "--json"], cwd=installed
    )
    assert json.loads(output)["verdict"] == "agree"


def test_the_library_loads_no_heavy_package(installed):
    script = (
        "import sys; from thetalab.core import fit; print(fit([1, 2, 3], [2, 4, 7]).verdict, "
        "{'streamlit', 'pandas', 'scipy', 'core'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=installed, text=True)
    assert output.strip() == "agree set()"


EVERY_MODULE = """
import importlib, pkgutil, sys, thetalab
before = sys.getswitchinterval()
for module in pkgutil.walk_packages(thetalab.__path__, "thetalab."):
    if module.name != "thetalab.app":
        importlib.import_module(module.name)
loaded = [getattr(m, "__file__", None) or "" for m in list(sys.modules.values())]
ours = [file for file in loaded if file.startswith(thetalab.__path__[0])]
assert len(ours) == len(set(ours)) > 150 and sys.getswitchinterval() == before
print(thetalab.fit(thetalab.read(sys.argv[1]), "price").verdict)
"""


def test_every_module_imports_once_under_one_name(installed):
    script = [sys.executable, "-c", EVERY_MODULE, SAMPLES / "houses.csv"]
    assert subprocess.check_output(script, cwd=installed, text=True).strip() == "agree"


def test_a_checkout_has_the_same_classes_under_core():
    script = (
        "import core, thetalab; assert isinstance(thetalab.fit([1, 2], [2, 5]), core.Comparison)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)


def test_the_command_serves(installed):
    require_program("chromium", "chromium-browser")
    with (
        server(["thetalab", "--no-browser", "--port"], installed) as address,
        chromium() as browser,
    ):
        page = projector(browser)
        open_model(page, f"{address}/logistic")
        assert "agree" in page.locator(".verdict").inner_text()
        assert page.get_by_test_id("stSidebarNav").count() == 0
