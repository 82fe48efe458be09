import doctest
import importlib
import inspect
import pkgutil
from importlib import metadata

import pytest

import mazewise
from support import ROOT, command


def test_the_examples_in_docstrings():
    names = [f"mazewise.{module.name}" for module in pkgutil.iter_modules(mazewise.__path__)]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["mazewise", *names]]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", mazewise.__all__)
def test_all_that_is_public_is_described(name):
    public = getattr(mazewise, name)
    members = [member for key, member in vars(public).items() if member and key[0] != "_"]
    assert all(inspect.getdoc(described) for described in [public, *members])


def test_the_wheel_has_its_licences_and_types():
    names = {file.name for file in metadata.files("mazewise")}
    assert {"LICENSE-APACHE", "LICENSE-FONT", "LICENSE-MIT", "py.typed", "_engine.pyi"} <= names
    assert command("--version").split()[1] == mazewise.__version__ == metadata.version("mazewise")
