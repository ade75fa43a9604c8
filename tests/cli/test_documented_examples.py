import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_every_example_of_the_command_line_page_runs(bayesgui, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "resources" / "examples", tmp_path / "examples"))
    lines = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8").splitlines()
    examples = [line.partition(" 2>")[0] for line in lines if line.startswith("bayesgui ")]
    assert len(examples) > 10
    for example in examples:
        done = bayesgui(*shlex.split(example)[1:])
        assert done.status == 0, f"{example}: {done.err}"
