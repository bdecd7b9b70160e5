"""A limit on the work of counting. It is in steps, so that it is the same on every machine."""

from ...errors import TooManyHandsError

MAX_STEPS = 2_500_000  # A step takes about a microsecond.


class Effort:
    def __init__(self) -> None:
        self._spent = 0.0

    def allows(self, steps: float) -> bool:
        return self._spent + steps <= MAX_STEPS

    def spend(self, steps: float, stages_left: int = 1) -> None:
        """Refuses before the work if this stage, and as much for each one left, is too much."""
        if not self.allows(steps * stages_left):
            raise TooManyHandsError(
                "Counting this exactly would take too long. Use estimate(event) or"
                " simulate(statistic), or ask about fewer cards or fewer things at once."
            )
        self._spent += steps
