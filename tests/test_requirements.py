"""What is installed, and on which Pythons."""

import runpy
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LINES = (line.partition("#")[0].strip() for line in (ROOT / "constraints.txt").read_text().splitlines())
TESTED = [Requirement(line) for line in LINES if line]


def test_each_dependency_is_a_range_that_holds_its_tested_versions():
    groups = (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    ranges = {each.name: each.specifier for group in groups for each in map(Requirement, group)}
    assert set(ranges) == {each.name for each in TESTED}
    for pinned in TESTED:
        (exactly,) = pinned.specifier
        assert ">=" in str(ranges[pinned.name]), pinned
        assert exactly.version in ranges[pinned.name], pinned


def test_macos_gets_the_opencv_that_runs_before_macos_15():
    (pinned,) = (
        e for e in TESTED if e.name.startswith("opencv") and e.marker.evaluate({"sys_platform": "darwin"})
    )
    assert str(pinned.specifier) == "==5.0.0.93"


@pytest.mark.parametrize("minor", [10, 15])
def test_a_python_outside_the_stated_range_is_told_so(monkeypatch, minor):
    script = runpy.run_path(str(ROOT / "run.py"))
    allowed = SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(30))
    assert tuple(allowed) == script["PYTHONS"]
    monkeypatch.setitem(
        script["main"].__globals__, "sys", SimpleNamespace(version_info=(3, minor), exit=sys.exit)
    )
    with pytest.raises(SystemExit, match=f"3.11 to 3.14, and this is 3.{minor}"):
        script["main"](["demo"])


@pytest.mark.parametrize(
    ("system", "machine", "macos", "says"),
    [
        ("win-arm64", "ARM64", "", "x64 Python"),
        ("win-amd64", "ARM64", "", ""),
        ("linux-aarch64", "aarch64", "", ""),
        ("macosx-10.13-universal2", "x86_64", "13.7", "macOS 14"),
        ("macosx-10.13-universal2", "x86_64", "14.0", ""),
        ("macosx-11.0-arm64", "arm64", "12.7.6", "macOS 13"),
        ("macosx-11.0-arm64", "arm64", "13.0", ""),
    ],
)
def test_a_computer_with_no_wheels_is_told_so(system, machine, macos, says):
    said = runpy.run_path(str(ROOT / "run.py"))["unsupported"](system, machine, macos)
    assert (says in said, bool(said)) == (True, bool(says))
