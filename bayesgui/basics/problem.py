"""The one error that users are meant to see."""


class Problem(Exception):
    """Something about the input stops the work. The headline names the cause; the advice says what to do."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(f"{headline} {advice}".strip())
        self.headline = headline
        self.advice = advice
