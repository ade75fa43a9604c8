import subprocess
import sys
import threading

import pytest

from bayesgui.basics import progress
from bayesgui.basics.wording import counted, listed, number, percent, spelling_key


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [(91.3, "%", "91.3%"), (-1200, "£", "-£1200"), (0.1 + 0.2, "", "0.3"), (12345678, "", "12345678"), (0, "", "0")],
)
def test_numbers_read_as_people_write_them(value, unit, text):
    assert number(value, unit) == text


def test_only_none_and_all_read_as_0_and_100():
    assert [percent(share) for share in (0, 0.004, 0.87, 0.996, 1)] == ["0%", "<1%", "87%", ">99%", "100%"]


def test_lists_and_counts():
    assert (listed("ab"), listed("abcdefg", most=3), counted(1, "row"), counted(1200, "row")) == (
        *("a and b", "a, b and 5 more", "1 row", "1,200 rows"),
    )


def test_spellings_match_but_grades_stay_apart():
    assert spelling_key("very_low") == spelling_key(" Very  Low ")
    assert spelling_key("Zoe\u0308") == spelling_key("ZOË")
    assert len({spelling_key(grade) for grade in ("A", "A*", "A+", "A-")}) == 4


def test_nested_loops_share_the_bar():
    seen = []
    with progress.watched(lambda done, _: seen.append(done)):
        for _ in progress.each("ab"):
            list(progress.each("xy"))
    assert sorted(set(seen)) == [0, 0.25, 0.5, 0.75]


def test_cancelling_stops_work_on_every_thread():
    started = []

    def watcher(done, _label):
        if done > 0.1:
            raise progress.Cancelled

    with pytest.raises(progress.Cancelled), progress.watched(watcher):
        progress.side_by_side(started.append, range(100))
    assert len(started) <= 11
    progress.tick()  # The watcher is gone with its job.


def test_a_loop_abandoned_by_an_error_can_be_collected_at_any_moment():
    script = """
import gc
from bayesgui.basics import progress
def fail():
    items = progress.each("ab")
    return [1 / 0 for _ in items]
for attempt in range(3000):
    gc.disable()
    try:
        fail()
    except ZeroDivisionError as error:
        error.cycle = error
    gc.set_threshold(gc.get_count()[0] + attempt % 29 + 1)
    gc.enable()
    assert "".join(progress.each("abcd")) == "abcd"
"""
    assert subprocess.run([sys.executable, "-X", "dev", "-c", script]).returncode == 0


def test_cancel_is_heard_during_a_long_call():
    started, released = threading.Event(), threading.Event()

    def cancel(_done, _label):
        if started.is_set():
            raise progress.Cancelled

    with pytest.raises(progress.Cancelled), progress.watched(cancel):
        progress.waiting_for(progress.aside(lambda: started.set() or released.wait(30)))
    released.set()
