import os
import struct
import sys
import time
from pathlib import Path

import pytest

from bayesgui.basics.drafts import draft_for
from bayesgui.basics.files import all_or_nothing, read_text, write_bytes
from bayesgui.basics.problem import Problem
from bayesgui.basics.progress import Cancelled

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Linux's access rights")
OLD_SET = {"7A": b"old A", "7C": b"old C"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    for name, content in OLD_SET.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def save_set(folder, then=lambda: None):
    with all_or_nothing():
        for name in ("7A", "7B", "7C"):
            write_bytes(folder / name, b"new")
        then()


def test_a_set_is_replaced_together(folder):
    save_set(folder)
    assert contents(folder) == dict.fromkeys(("7A", "7B", "7C"), b"new")


def test_a_cancelled_set_leaves_the_old_one(folder):
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        save_set(folder, cancel)
    assert contents(folder) == OLD_SET


def test_the_old_set_is_put_back_when_its_last_file_is_open_in_excel(folder, monkeypatch):
    def replace(draft, target):
        if target.name == "7C":
            raise PermissionError(13, "In use")
        real_replace(draft, target)

    real_replace = Path.replace
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(Problem, match=r"7C could not be saved.*open in Excel"):
        save_set(folder)
    assert contents(folder) == OLD_SET


def test_only_our_own_abandoned_drafts_are_cleared(tmp_path):
    in_use = draft_for(tmp_path / "a.csv")
    from_another_computer = tmp_path / ".a.csv.00000000-999999999.0123abcd.part"
    abandoned = tmp_path / ".b.csv.0123abcd.part"
    download = tmp_path / ".film.part"
    for path in (in_use, from_another_computer, abandoned, download):
        path.touch()
    yesterday = time.time() - 86_400
    for path in (abandoned, download):
        os.utime(path, (yesterday, yesterday))
    write_bytes(tmp_path / "a.csv", b"")
    assert set(tmp_path.glob(".*")) == {in_use, from_another_computer, download}


@linux_only
def test_a_replaced_file_keeps_its_mode_and_owners(folder):
    path = folder / "7A"
    path.chmod(0o640)
    if os.getuid() == 0:
        os.chown(path, 1234, 4321)
    before = path.stat()
    save_set(folder)
    after = path.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


@linux_only
def test_a_replaced_file_keeps_its_access_list(folder):
    nobody = 0xFFFFFFFF
    entries = {"owner": (1, 6, nobody), "tutor": (2, 4, 1234), "group": (4, 0, nobody)}
    entries |= {"mask": (16, 4, nobody), "others": (32, 0, nobody)}
    access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries.values())
    try:
        os.setxattr(folder / "7A", "system.posix_acl_access", access_list)
    except OSError:
        pytest.skip("this drive has no access lists")
    save_set(folder)
    assert os.getxattr(folder / "7A", "system.posix_acl_access") == access_list


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_model_written_as_text(tmp_path, encoding):
    (tmp_path / "m.bif").write_text("variable Año { Núñez }", encoding=encoding)
    assert read_text(tmp_path / "m.bif") == "variable Año { Núñez }"
