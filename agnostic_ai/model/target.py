"""The Target contract: all that a harness declares about itself. A part left as None is a kind that it lacks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from agnostic_ai.model.launch import Launch
from agnostic_ai.model.request import FirstRequest

if TYPE_CHECKING:
    from agnostic_ai.model.context import Context
    from agnostic_ai.model.kinds import KindName
    from agnostic_ai.model.values import Environment, Limits, NativeHook, Permission, Rule, Server

Json = dict[str, Any]

# Short names that only Claude resolves. Written elsewhere, they make an agent fail.
CLAUDE_SHORT_MODELS = "sonnet|opus|haiku|fable|best|opusplan"
CLAUDE_MODELS = f"{CLAUDE_SHORT_MODELS}|inherit|claude-.*"

SHARED_FILE = "AGENTS.md"
ROOT_ONLY = "loaded only in a session that is started at the project root"


class At(NamedTuple):
    """A path in the project, and its counterpart for `--global`.

    The user path is relative to the target's Home. `~/` starts at the user's home; `^/` does too, unless the Home
    has been moved, and then starts there.
    """

    project: str | None
    user: str | None = None


# A pointer names a copy here when the spec's own file will not do, as for a pack's rule.
ON_REQUEST = At(".agents/on-request", "~/.agents/on-request")


class Key(NamedTuple):
    """A key in a JSON, TOML or YAML file."""

    at: At
    address: tuple[str, ...]


class Home(NamedTuple):
    """The harness's folder under the user's home, and the variable that moves it."""

    path: str
    variable: str = ""
    beneath: str = ""  # where the folder is, when the variable names a parent


class Machine(NamedTuple):
    """What a target may look at to find out where its files are."""

    place: Callable[[At], str]  # where a place would be; empty if it has none in this mode
    variable: Callable[[str], str]  # from the environment; always empty in a project
    absolute: Callable[[str], str]  # a path as the user typed it, in full
    exists: Callable[[str], bool]
    data: Callable[[str], Json]  # of a settings file; empty if it is absent or broken


class Evidence(NamedTuple):
    source: str  # "run", "vendor docs" or "peer reports"
    version: str = ""


class Instructions(NamedTuple):
    """The always-loaded Markdown file."""

    at: At
    alternatives: tuple[str, ...] = ()  # loaded as well, and used when `at` would reach another harness
    also_reads: tuple[At, ...] = ()
    may_read: tuple[str, ...] = ()  # reported but not measured: worth a note, not a move
    fallbacks: tuple[At, ...] = ()  # loaded only while it has no file of its own
    replaced_by: tuple[At, ...] = ()  # while one exists, its own file is not loaded
    joins_replacement: bool = False  # so our block goes there too; not for a file that is meant to override
    imports: bool = False  # follows `@path` lines
    imports_in: tuple[str, ...] = ()  # or only in these files, which sync does not rely on
    imports_shared: bool = False  # and reliably enough to import AGENTS.md in place of a copy
    listing: Key | None = None  # a list of more files to load
    nested: str = "lazy"  # a subfolder's file loads: "lazy" after a read there, "start" if started there, "" never
    cap: int | None = None  # bytes
    cap_key: Key | None = None  # raises the cap
    listed: bool = False  # its own file loads only when the listing names it
    injected: bool = False  # the user file is ours alone, and a start hook delivers it
    skips_copies: bool = False  # It loads byte-identical instruction files once.

    @property
    def own_and_borrowed(self) -> tuple[At, ...]:
        return self.at, *self.also_reads


class Rules(NamedTuple):
    """A folder with one file a rule."""

    at: At
    frontmatter: Callable[[Rule], Json]
    suffix: str = ".md"
    cap: int | None = None  # bytes a file
    hidden_by: Mapping[str, Json] = {}  # another harness's folder that it reads, and the fields that keep it out
    scoped: bool = False  # It finds the folder inside a subfolder too.
    older: Mapping[str, Any] = {}  # Import reads this other form too, given as the fields that differ in it.
    # This is how it takes a file that has no patterns and names no mode: "always", "on request", or
    # "on request if described" where some of its programs wait for the description and others load the file at once.
    unmarked: str = "always"


class Skills(NamedTuple):
    at: At
    reads: tuple[At, ...] = ()  # every folder that it loads, the winner of a name clash first
    takes: tuple[str, ...] = ()  # the source's fields that it acts on
    lists_once: bool = True  # a name in two folders is listed once
    scoped: bool = False  # finds the folder inside a subfolder too
    claude_syntax: bool = False  # expands `$ARGUMENTS`, `$1` and !`command`
    mention: str = "the {} skill"
    extra_files: Callable[[Json, Mapping[str, bytes]], Mapping[str, bytes]] | None = None  # from fields and assets
    follows_links: bool = False  # It was seen to load a skill whose folder is a link.


class Agents(NamedTuple):
    at: At
    takes: Mapping[str, str]  # the source's field, and the harness's name for it
    limit: Callable[[Limits], Json] | None = None  # tool lists and read-only, as fields
    always: Json = {}
    suffix: str = ".md"
    body_key: str = ""  # for TOML: the key that holds the prompt
    takes_unknown: bool = False
    also_reads: tuple[At, ...] = ()
    name_pattern: str = ""  # the characters that a name may hold, as the inside of a regex class
    mention: str = "the {} agent"
    older: Mapping[str, Any] = {}  # an older form that import reads, as the fields of this part that differ in it
    tool_aliases: Mapping[str, tuple[str, ...]] = {}  # a name that sync writes, and others that import takes for it
    listed_tools: Callable[[Json], list[str] | None] | None = None  # It reads a list that `limit` writes as denials.
    respell: Callable[[str], str] | None = None  # It rewrites what the harness would take for a template in a prompt.


class Commands(NamedTuple):
    at: At = At(None)
    takes: Mapping[str, str] = {}
    suffix: str = ".md"
    body_key: str = ""
    arguments: str = "$ARGUMENTS"
    positional: bool = False  # expands `$1`
    runs_shell: bool = False  # expands !`command`
    takes_unknown: bool = False
    always: Json = {}
    as_skills: bool = False  # it has no commands, but runs a skill as `/name`
    also_reads: tuple[At, ...] = ()
    braces: bool = False  # runs `!{command}` and loads `@{file}`
    older: Mapping[str, Any] = {}  # as for agents
    skills_at: At | None = None  # With `as_skills`, commands go to this folder, as skills that only the user invokes.


class Wire(NamedTuple):
    """How `agnostic-ai hook` answers. In the templates, `$text` and `$event` are filled in."""

    context: Json = {"hookSpecificOutput": {"hookEventName": "$event", "additionalContext": "$text"}}
    start_context: Json | None = None  # where the start event takes another shape
    context_events: tuple[str, ...] = ("session-start", "prompt-submit", "after-tool")
    block: Json = {
        "hookSpecificOutput": {
            "hookEventName": "$event",
            "permissionDecision": "deny",
            "permissionDecisionReason": "$text",
        }
    }
    resume: Json | None = None  # refuses a stop, where exit status 2 does not
    notice: Json | None = {"systemMessage": "$text"}  # for the user, not the model
    cap: int = 9_500  # characters of context
    passed: Json | None = None  # what it must hear when a tool call may go ahead
    start_flag: tuple[str, ...] = ()  # its start event fires every turn, and this payload field marks the first
    adapts: tuple[str, ...] = ()  # events where plain output or exit status 2 must be turned into its JSON
    keeps_last_text: bool = False  # of several prompt hooks, only the last one's text arrives
    known: bool = True  # false if its replies are undocumented, so that no builtin hook is installed
    names_event: bool = True  # the payload says which event it is
    root_only: bool = False  # project hooks run only in a session started at the root
    tool_kinds: Mapping[str, str] = {}  # tool names in payloads that the matchers do not spell
    transcripts: str = ""  # the module that reads its conversations; see sessions/transcripts.py


class HookList(NamedTuple):
    """The keys of an item, for a harness that keeps all its hooks in one list."""

    identity: tuple[str, ...]  # These keys together tell one hook from another.
    event: str = "event"
    matcher: str = "matcher"
    command: tuple[str, ...] = ("command",)


class Hooks(NamedTuple):
    at: At
    events: Mapping[str, str]  # portable name, native name
    tools: Mapping[str, str]  # shell, edit, read, web and mcp (with `{}` for the server), as matchers
    scripts: At
    wire: Wire = Wire()
    more_events: str = ""  # a regex of the native events that have no portable name
    address: tuple[str, ...] = ("hooks",)
    grouped: bool = True  # handlers sit in a group for each matcher
    ungrouped_events: tuple[str, ...] = ()
    has_shell: bool = True  # runs the command through a shell
    scaffold: Json = {}  # keys that the file needs beside its hooks
    types: tuple[str, ...] = ("command",)
    names_type: bool = True
    takes: tuple[str, ...] = ()
    command_key: str = "command"
    windows: tuple[str, str] | None = None  # the key of the Windows command, and its shell: "cmd" or "powershell"
    timeout: tuple[str, int] = ("timeout", 1)  # the key, and its units in a second
    root_variable: str = ""  # holds the project root, wherever the session started
    environment: Key | None = None  # variables for every hook
    environment_field: str = ""  # or for each hook
    fallback: Key | None = None  # read only while its own file is absent
    also_runs: tuple[At, ...] = ()  # other harnesses' hook files
    running_variable: str = ""  # set while it runs a hook
    write: Callable[[Context, Target, list[NativeHook]], None] | None = None  # for hooks that are not entries
    listed: HookList | None = None  # The hooks are one list at `address`, which `one_list` writes.
    named_sets: bool = False  # Each top-level key of the file is a set of hooks, and `address` names ours.


class Mcp(NamedTuple):
    at: At
    address: tuple[str, ...] = ("mcpServers",)
    types: Mapping[str, str | None] = {"stdio": None, "http": "http", "sse": "sse"}  # transport, and its `type`
    url_keys: Mapping[str, str] = {}  # by transport, where not `url`
    takes: Mapping[str, str] = {}
    reference: str = "${{{}}}"  # a variable, with `{}` for its name; empty if it expands none
    defaults: bool = True  # expands `${NAME:-default}`
    expands_in: tuple[str, ...] = ("command", "args", "env", "url", "headers")
    editor_variables: bool = False  # expands `${workspaceFolder}` and its like
    runs_prefix: str = ""  # it runs a value in `env` or `headers` that starts with this
    name_key: str = ""  # the entry repeats its name under this key
    listed: bool = False  # the servers are a list, not a map
    lift: Callable[[Server], Server] | None = None  # moves references into fields of the harness's own
    finish: Callable[[Json], Json] | None = None  # reshapes the standard entry
    hidden_by: At | None = None  # while that exists, it is read in place of `at`
    also_reads: tuple[At, ...] = ()
    variable_keys: tuple[str, ...] = ()  # `lift` puts variables' names here: a list for `env`, a map for `headers`.
    more_files: tuple[Mcp, ...] = ()  # The target's own code writes its servers there too, and import reads them.


class Settings(NamedTuple):
    at: At
    model: tuple[str, ...] = ()
    effort: tuple[str, ...] = ()
    default_mode: tuple[str, ...] = ()
    permissions: Callable[[Context, Target, list[Permission]], list[Permission]] | None = None  # returns the lost ones
    path_rules: bool = False  # `Edit(/path)` and `Read(path)` rules work, so they serve `protected` and ignore specs
    before: Callable[[Context, Target], None] | None = None  # writes what the settings specs may override
    read_rules: bool = False  # `Read(path)` rules serve ignore specs, though `protected` takes a hook.
    last_match_wins: bool = False  # Sync then looks at the rules that the user wrote in the file.
    # Beneath each of these top-level keys, a lone string is short for a mapping that has the string under this key.
    short_forms: Mapping[str, str] = {}


class Reviews(NamedTuple):
    """Where its code reviewer reads guidance. A scoped review goes to the same path inside its folder."""

    at: At
    heading: str = ""  # for a file that is its instruction file too
    write: Callable[[Context, Target, Mapping[str, str], list[str]], None] | None = None  # text by scope; sources


class Environments(NamedTuple):
    """Its worktree set-up and development commands."""

    places: tuple[At, ...]
    takes: tuple[str, ...]
    write: Callable[[Context, Target, Environment], None]
    by_hook: Mapping[str, str] = {}  # a field that its files lack, and the start hook that runs it in place of `{}`
    keys: Mapping[str, Key] = {}  # Import reads each field from this key.
    read_command: Callable[[Json], Json] = dict  # It turns one entry under `dev-commands` into the source's fields.


class Trust(NamedTuple):
    """What the user must grant before the project's hooks and servers run, and where the harness records it."""

    how: str  # the remedy for an untrusted project
    folders: Key | None = None  # in a user file: a list of folders, or a map keyed by them
    granted: str = ""  # for a map: a regex that the JSON of a trusted folder's value matches
    hooks: Key | None = None  # in a user file: a map with a key for each trusted hook
    hook_key: str = "{file}:{event}:{group}:{index}"  # the event is in snake case
    how_hooks: str = ""


class OwnMemory(NamedTuple):
    """The harness's own memory, where it is laid out like ours and a setting can move it."""

    settings: tuple[At, ...]  # the files that it reads, the winner first; sync writes the first, which is personal
    folder_key: str
    switch_key: str = ""  # false turns it off
    off_variable: str = ""
    cap: tuple[int, int] = (200, 25_000)  # the lines and bytes of the index that it loads


class Target(NamedTuple):
    name: str
    title: str
    evidence: Evidence
    folder: str = ""  # what `outputs.<target>.dir` moves
    home: Home | None = None
    signs: tuple[str, ...] = ()  # paths that show a project uses it; default: its folder
    aliases: tuple[str, ...] = ()
    instructions: Instructions | None = None
    rules: Rules | None = None
    skills: Skills | None = None
    agents: Agents | None = None
    commands: Commands | None = None
    hooks: Hooks | None = None
    mcp: Mcp | None = None
    settings: Settings | None = None
    ignore: At | None = None
    reviews: Reviews | None = None
    environments: Environments | None = None
    trust: Trust | None = None
    memory: OwnMemory | None = None
    caveats: Mapping[KindName, str] = {}  # by kind of spec: when it does not arrive, though it is written
    refuses_models: str = CLAUDE_SHORT_MODELS  # a regex; such a name is withheld unless given for this target
    model_shorthands: tuple[str, ...] = ()  # the Go program expands these, differently from release to release
    personal_twins: Mapping[str, str] = {}  # a shared file, and the untracked one that it reads as well
    worktree_include: str = ""  # lists the ignored files that it copies into a new worktree
    private: tuple[str, ...] = ()  # files and `folders/` that the harness itself keeps for one user
    overlays: tuple[str, ...] = ()  # the files in overlays/ that it reads, beside its own folder there
    extras: Callable[[Context, Target], None] | None = None  # its own quirks; runs last
    extra_places: tuple[At, ...] = ()  # the files and folders that its own code writes
    relocate: Callable[[Machine], Mapping[str, str]] | None = None  # files and folders, and where they are instead
    first_request: FirstRequest = FirstRequest()
    json5: tuple[At, ...] = ()  # These files are JSON5, which allows bare keys and single quotes.
    launch: Launch | None = None  # This says how `switch` starts it.
    memory_reader: str = ""  # This names a module that `memory import` reads its memory with. See `plugin.memory`.

    def places(self) -> Iterator[tuple[At, str]]:
        """Every file and folder that sync may write for it, with the `outputs.<target>` option that moves it."""
        parts = (
            (self.instructions, "file"),
            (self.rules, "rules-dir"),
            (self.skills, "skills-dir"),
            (self.agents, "agents-dir"),
            (self.commands, "commands-dir"),
            (self.hooks, "hooks-file"),
            (self.mcp, "mcp-file"),
            (self.settings, ""),
            (self.reviews, "review-file"),
        )
        yield from ((part.at, option) for part, option in parts if part)
        if self.ignore:
            yield self.ignore, "ignore-file"
        if self.hooks:
            yield self.hooks.scripts, "hooks-dir"
        if self.commands and self.commands.skills_at:
            yield self.commands.skills_at, ""
        others = [*self.extra_places, *self.watched(), *(self.environments.places if self.environments else ())]
        others += [At(path) for path in (*self.personal_twins.values(), self.worktree_include) if path]
        if self.instructions:
            others += [ON_REQUEST, *map(At, self.instructions.alternatives)]
            others += self.instructions.replaced_by if self.instructions.joins_replacement else ()
            others += [self.instructions.listing.at] if self.instructions.listing else []
        if self.hooks and self.hooks.environment:
            others.append(self.hooks.environment.at)
        yield from ((at, "") for at in others)

    def watched(self) -> Iterator[At]:
        """The structured files whose hand-written content decides where things go."""
        if self.instructions and self.instructions.cap_key:
            yield self.instructions.cap_key.at
        if self.hooks and self.hooks.fallback:
            yield from (self.hooks.at, self.hooks.fallback.at)
        if self.mcp and self.mcp.hidden_by:
            yield from (self.mcp.at, self.mcp.hidden_by)
        if self.settings and self.settings.last_match_wins:
            yield self.settings.at


def same_names(*fields: str, **renamed: str) -> dict[str, str]:
    """A `takes` map: these fields keep their names, and those get new ones."""
    return {field: field for field in fields} | renamed
