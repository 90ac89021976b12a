"""What can be wrong with the user's input."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class Problem(NamedTuple):
    message: str
    remedy: str = ""
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        if self.line:
            place = f"{self.file}:{self.line}"
        else:
            place = self.file
        text = f"{place}: {self.message}" if place else self.message
        return f"{text}; {self.remedy}" if self.remedy else text


class InputError(Exception):
    """Bad usage or input. The command prints every problem and exits with 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def bad_input(message: str, remedy: str = "", file: str = "", line: int | None = None) -> InputError:
    return InputError(Problem(message, remedy, file, line))


class Findings:
    """Gathers problems, so that one run reports them all."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []

    @contextmanager
    def collecting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors.extend(error.problems)

    def raise_errors(self) -> None:
        if self.errors:
            raise InputError(*dict.fromkeys(self.errors))
