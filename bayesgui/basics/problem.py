"""The one error that users are meant to see."""

import logging
import traceback


class Problem(Exception):
    """Something about the input stops the work. The headline names the cause; the advice says what to do."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(f"{headline} {advice}".strip())
        self.headline = headline
        self.advice = advice


def as_problem(error: BaseException) -> Problem:
    """Any error in words for the user. One that was not expected also goes to the log."""
    if isinstance(error, Problem):
        return error
    # The error's own text may quote a cell.
    where = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("bayesgui").error("Unexpected %s\n%s", type(error).__name__, where)
    if isinstance(error, MemoryError):
        return Problem("The computer ran out of memory.", "Close other programs, or use fewer rows or columns.")
    return Problem(
        "Something unexpected went wrong.",
        f"Your work is still here. The log has the details ({type(error).__name__}).",
    )
