"""The scripts that `just` would run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import PurePath

from agnostic_ai.guards.command import UNKNOWN, Command, CommandOptions, is_known
from agnostic_ai.guards.scripts.justfiles import Justfile, Recipe
from agnostic_ai.guards.scripts.script import MAX_FILES, MAX_VALUE, Script, text_in
from agnostic_ai.guards.shells.programs import program_named_in

_FILES = ("justfile", "Justfile", "JUSTFILE", ".justfile")
_VALUED_FLAGS = "f justfile d working-directory E dotenv-path dotenv-filename shell shell-arg color"
_RUNS_NOTHING = "l list n dry-run s show summary dump evaluate variables fmt init e edit choose h help V version"


def just_recipes(command: Command) -> list[Script]:
    """The named recipes and all that they depend on."""
    flags = CommandOptions(command.arguments, _VALUED_FLAGS, stop_at_operand=True)
    file = _justfile(command, flags)
    if not file or flags.has_exactly(_RUNS_NOTHING):
        return []
    words = list(flags.operands)
    given = {}
    while words and re.match(r"[\w-]+=", words[0]):
        name, _, given[name] = words.pop(0).partition("=")
    return list(_Call(command, flags, file, given, []).scripts(words))


def _justfile(command: Command, flags: CommandOptions) -> str:
    if named := flags.last("f justfile"):
        return command.path(named)
    if not is_known(command.cwd):
        return ""
    start = PurePath(command.cwd)
    candidates = (str(folder / name) for folder in (start, *start.parents) for name in _FILES)
    return next(filter(os.path.isfile, candidates), "")


def _with_imports(first: str) -> str:
    """The file's text, after that of the files which it imports, since its own recipes win over theirs."""
    files, texts = [first], []
    for file in files:
        texts.append(text_in(file))
        for name in re.findall(r"""(?m)^import\??\s+["'](.+?)["']""", texts[-1]):
            path = os.path.normpath(os.path.join(os.path.dirname(file), name))
            if path not in files and len(files) < MAX_FILES:
                files.append(path)
    return "\n".join(reversed(texts))


class _Call:
    def __init__(
        self, command: Command, flags: CommandOptions, file: str, given: dict[str, str], opened: list[str]
    ) -> None:
        self.is_module = bool(opened)
        self.opened = opened  # The call has read this justfile and these modules.
        opened.append(file)
        self.command = command
        self.flags = flags
        self.file = file
        self.justfile = Justfile(_with_imports(file), os.path.dirname(file))
        self.variables = dict(given)
        for name, expression in self.justfile.variables.items():
            value = self.justfile.value(expression, self.variables)
            self.variables.setdefault(name, value if len(value) <= MAX_VALUE else UNKNOWN)

    def scripts(self, words: list[str]) -> Iterator[Script]:
        """A recipe takes as many of the following words as it has parameters, and the next word names another."""
        words = words or self._default()
        requests = []
        while words and (recipe := self.justfile.recipe(words[0])):
            end = 1 + len(recipe.parameters)
            if any(parameter.takes_rest for parameter in recipe.parameters):
                end = len(words)
            requests.append((recipe, words[1:end]))
            words = words[end:]
        yield from self._with_dependencies(requests)
        yield from self._of_module(words)

    def _of_module(self, words: list[str]) -> Iterator[Script]:
        """The words may name a module and then its recipe, as `db reset` or `db::reset` do."""
        if not words or len(self.opened) > MAX_FILES:
            return
        name, *rest = [*words[0].split("::", 1), *words[1:]]
        if name in self.justfile.modules and (file := self._module_file(name)):
            yield from _Call(self.command, self.flags, file, {}, self.opened).scripts(rest)

    def _module_file(self, name: str) -> str:
        named = self.justfile.modules[name]
        path = Command([], self.justfile.folder).path(named or name)
        inside = [os.path.join(path, file) for file in ("mod.just", *_FILES)]
        return next(filter(os.path.isfile, [path if named else f"{path}.just", *inside]), "")

    def _with_dependencies(self, waiting: list[tuple[Recipe, list[str]]]) -> Iterator[Script]:
        reached: set[str] = set()
        while waiting:
            recipe, arguments = waiting.pop(0)
            # With no terminal, nobody can confirm.
            if recipe.name in reached or (recipe.has("confirm") and not self.flags.has_exactly("yes")):
                continue
            reached.add(recipe.name)
            known = self.variables | self._parameters(recipe, arguments)
            yield from self._scripts_of(recipe, known, arguments)
            if self.flags.has_exactly("no-deps"):
                continue
            for name, *expressions in recipe.needs:
                values = [self.justfile.value(expression, known) for expression in expressions]
                if needed := self.justfile.recipe(name):
                    waiting.append((needed, values))
                else:
                    yield from self._of_module([name, *values])

    def _default(self) -> list[str]:
        """The recipe that is marked so, or else the first of the justfile itself."""
        recipes = Justfile(text_in(self.file), "").recipes
        marked = [name for name, recipe in recipes.items() if recipe.has("default")]
        return [*marked, *recipes][:1]

    def _parameters(self, recipe: Recipe, arguments: list[str]) -> dict[str, str]:
        values: dict[str, str] = {}
        for index, parameter in enumerate(recipe.parameters):
            if index >= len(arguments):
                values[parameter.name] = self.justfile.value(parameter.default, self.variables | values)
            elif parameter.takes_rest:
                values[parameter.name] = " ".join(arguments[index:])
            else:
                values[parameter.name] = arguments[index]
        return values

    def _scripts_of(self, recipe: Recipe, known: dict[str, str], arguments: list[str]) -> Iterator[Script]:
        """A recipe that names an interpreter is one script. Of any other, each line gets a shell of its own."""
        text = self.justfile.expanded(recipe.body, known)
        if text.startswith("#!") or recipe.has("script"):
            texts = [text]
        else:
            texts = [line.lstrip("@- \t") for line in text.replace("\\\n", " ").splitlines() if line.strip()]
        for each in texts:
            runner = Command([program_named_in(each)], self._folder(recipe))
            runner.variables = known  # The guard takes each variable for an exported one.
            yield Script(self.file, each, runner, arguments, recipe.name)

    def _folder(self, recipe: Recipe) -> str:
        if recipe.has("no-cd"):
            return self.command.cwd
        folder = self.justfile.folder
        if (named := self.flags.last("d working-directory")) and not self.is_module:
            folder = self.command.path(named)
        own = re.findall(r"working-directory\s*[(:]\s*(\"[^\"]*\"|'[^']*')", recipe.attributes)
        for expression in (self.justfile.settings.get("working-directory", ""), *own):
            folder = Command([], folder).path(self.justfile.value(expression, self.variables))
        return folder
