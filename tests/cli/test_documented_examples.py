import argparse
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from bayesgui.cli.commands import COMMANDS
from tests.tables.sheets import read

ROOT = Path(__file__).resolve().parents[2]
FLAG = r"--[\w-]+"


def test_every_example_of_the_command_line_page_runs(bayesgui, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "resources" / "examples", tmp_path / "examples"))
    lines = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8").splitlines()
    examples = [line.partition(" 2>")[0] for line in lines if line.startswith("bayesgui ")]
    assert len(examples) > 10
    for example in examples:
        done = bayesgui(*shlex.split(example)[1:])
        assert done.status == 0, f"{example}: {done.err}"


def test_the_readmes_sample_runs_as_printed(bayesgui, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "resources" / "examples", tmp_path / "resources" / "examples")
    monkeypatch.chdir(tmp_path)
    lines = (ROOT / "README.md").read_text(encoding="utf-8").splitlines()
    commands = [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("./run ")]
    for command in filter(None, commands):
        done = bayesgui(*command)
        assert done.status == 0, f"{command}: {done.err}"
    assert "Prediction" in read(tmp_path / "predictions.xlsx").names


@pytest.mark.parametrize("command", COMMANDS)
def test_every_flag_is_on_the_command_line_page(command):
    parser = argparse.ArgumentParser()
    import_module(f"bayesgui.cli.{command}").add_arguments(parser)
    page = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    assert set(re.findall(FLAG, parser.format_usage())) <= set(re.findall(FLAG, page))


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in (ROOT / "docs").rglob("*.md")]
    assert [page for page in pages if f"({page})" not in readme] == []
