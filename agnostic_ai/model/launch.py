"""How a harness is started with a first prompt."""

from collections.abc import Sequence
from typing import NamedTuple


class Launch(NamedTuple):
    program: str
    prompt_flag: str = ""  # Without a flag, the prompt is a plain argument.
    # The user may give one of these flags or subcommands for a run that does not stay open. It takes the prompt.
    headless: tuple[str, ...] = ()

    def arguments(self, prompt: str, extra: Sequence[str]) -> list[str]:
        """The words after the program's name. A flag that takes a list must not swallow the prompt."""
        for place, word in enumerate(extra, 1):
            if word in self.headless:
                return [*extra[:place], prompt, *extra[place:]]
        if self.prompt_flag:
            return [*extra, self.prompt_flag, prompt]
        return [prompt, *extra]
