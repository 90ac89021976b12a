"""Tools that start a command with their packages or their secrets, as `uv run COMMAND` does."""

from __future__ import annotations

from agnostic_ai.guards.command import PACKAGE_RUNNERS, Command, CommandOptions, names, position_of, words_after

# The command's own arguments may hold `--`, so with these it starts at the first operand.
_PLAIN_RUNNERS = names(
    "uv poetry pipenv pipx pdm hatch rye pixi bundle pnpm npm yarn conda mamba micromamba asdf pyenv rbenv fnm volta"
    " railway foreman honcho"
)
# With these, the command follows `--` if there is one, since a profile or a tool's version may come first.
_DASHED_RUNNERS = names("mise direnv devbox dotenv dotenvx doppler op infisical")
_VERBS = ("run", "exec", "dlx", "x")
_VALUED_FLAGS = "with python p env-file n name prefix project directory f C e environment s service node using"


def run_by_tool(command: Command) -> list[str]:
    """The words of the command that the tool would start. There are none if it starts none."""
    if command.name == "nix":
        return command.arguments[position_of(command.arguments, ("-c", "--command")) + 1 :]
    if command.name not in _PLAIN_RUNNERS and command.name not in _DASHED_RUNNERS:
        return _run_by_other_tool(command)
    verb, *rest = CommandOptions(command.arguments, _VALUED_FLAGS, stop_at_operand=True).operands or [""]
    if verb not in _VERBS or (command.name == "mise" and verb == "run"):  # `mise run` starts a task.
        return []
    options = CommandOptions(rest, f"{_VALUED_FLAGS} command call", stop_at_operand=True)
    if command.name in ("npm", "pnpm") and verb != "run" and options.has_exactly("c call shell-mode"):
        return ["sh", "-c", options.last("call") or " ".join(options.operands)]
    if command.name in _DASHED_RUNNERS:
        return _run_by_dashed(command, rest, options)
    if command.name in PACKAGE_RUNNERS and verb == "run" and _runs_own_script(command, options.operands):
        return []
    return options.operands


def _run_by_other_tool(command: Command) -> list[str]:
    """`TOOL exec PROFILE -- COMMAND` is a convention. After `run`, as in `cargo run -- ...`, only arguments follow."""
    if command.words[:3] == ["git", "bisect", "run"]:
        return command.words[3:]
    if (
        command.name.startswith("wait-for")
        or command.arguments[:1] == ["exec"]
        or command.words[:3] == ["vercel", "env", "run"]
    ):
        return words_after("--", command.arguments)
    return []


def _run_by_dashed(command: Command, rest: list[str], options: CommandOptions) -> list[str]:
    if command.name == "direnv":  # A folder comes first.
        return options.operands[1:]
    if "--" in rest:
        return words_after("--", rest)
    if options.has_exactly("command"):
        return ["sh", "-c", options.last("command")]
    return options.operands


def _runs_own_script(command: Command, words: list[str]) -> bool:
    """`npm run shutdown` runs a script of the project, and not the program of that name.

    If `package.json` does not show the script, one that is given arguments is taken for the program that it is named
    after, as in `npm run rimraf -- dist`. The script `env` is built in, and prints the environment.
    """
    from agnostic_ai.guards.scripts.package_scripts import package_scripts

    return (len(words) == 1 and words != ["env"]) or bool(package_scripts(command))
