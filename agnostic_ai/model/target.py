"""The Target contract: all that a harness declares about itself. A part left as None is a kind that it lacks."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from agnostic_ai.model.launch import Launch
from agnostic_ai.model.request import FirstRequest
from agnostic_ai.model.restrictions import Restrictions
from agnostic_ai.model.switches import Switches

if TYPE_CHECKING:
    from agnostic_ai.model.context import Context
    from agnostic_ai.model.grants import Grants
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

    # This path starts at the project root. None means that the harness has no such place in a project.
    project: str | None
    # This path is used with `--global`. None means that the harness has no such place for a user.
    user: str | None = None


# A pointer names a copy here when the spec's own file will not do, as for a pack's rule.
ON_REQUEST = At(".agents/on-request", "~/.agents/on-request")
# A plugin's own files go to a folder of the pack's name here.
BUNDLES = At(".agents/packs", "~/.agents/packs")


class Key(NamedTuple):
    """A key in a JSON, TOML or YAML file."""

    at: At  # This is the file that holds the key.
    address: tuple[str, ...]  # These keys lead to it from the top of the file.


class Home(NamedTuple):
    """The harness's folder under the user's home, and the variable that moves it."""

    path: str  # This path starts at the user's home.
    variable: str = ""  # This environment variable moves the folder.
    beneath: str = ""  # If the variable names a parent folder, this is the path from there.
    windows: str = ""  # Windows has the folder here instead. The path starts with `%APPDATA%` or `%LOCALAPPDATA%`.
    variable_on: tuple[str, ...] = ()  # If this lists values of `sys.platform`, the variable counts only there.
    bundled: tuple[str, ...] = ()  # The harness installs agents or skills of these names here, so import leaves them.
    bundled_list: str = ""  # This file in the folder names more of them: one on each line, before any colon.
    template_mark: str = ""  # An instruction file with this text comes from the harness's template, and stays its own.


class Machine(NamedTuple):
    """What a target may look at to find out where its files are."""

    place: Callable[[At], str]  # It gives the path of a place, or an empty string if there is none in this mode.
    variable: Callable[[str], str]  # It reads an environment variable. In a project, the answer is always empty.
    absolute: Callable[[str], str]  # It expands a path as the user typed it into a full one.
    exists: Callable[[str], bool]  # It says whether there is a file, folder or link at a path.
    data: Callable[[str], Json]  # It parses a settings file. The result is empty if the file is absent or broken.


class Evidence(NamedTuple):
    source: str  # The facts come from a "run", from "vendor docs" or from "peer reports".
    version: str = ""  # The facts hold for this version of the harness.


class Instructions(NamedTuple):
    """The always-loaded Markdown file."""

    at: At  # This is the harness's own instruction file.
    # The harness loads these files too, and sync uses one when `at` would reach another harness.
    alternatives: tuple[str, ...] = ()
    also_reads: tuple[At, ...] = ()  # The harness also loads these files, which belong to other harnesses.
    # The harness is reported to load these files, but that was not measured. Sync only notes it.
    may_read: tuple[str, ...] = ()
    fallbacks: tuple[At, ...] = ()  # The harness loads these files only while it has no file of its own.
    replaced_by: tuple[At, ...] = ()  # While one of these files exists, the harness does not load its own.
    # Sync writes its block into the replacing file too. Leave this off if that is meant to override.
    joins_replacement: bool = False
    imports: bool = False  # The harness follows `@path` imports.
    imports_in: tuple[str, ...] = ()  # The harness follows imports only in these files, and sync does not rely on that.
    # Imports are so reliable that sync writes `@AGENTS.md` in place of a copy of the text.
    imports_shared: bool = False
    listing: Key | None = None  # This setting lists more files for the harness to load.
    # A subfolder's file loads after a read there ("lazy"), only if the session starts there ("start"), or never ("").
    nested: str = "lazy"
    cap: int | None = None  # The harness reads at most this much, counted in `cap_unit`.
    cap_key: Key | None = None  # This setting raises the cap.
    listed: bool = False  # The harness loads its own file only when `listing` names it.
    # The harness does not load the user file, so sync owns it whole and a start hook delivers it.
    injected: bool = False
    skips_copies: bool = False  # It loads byte-identical instruction files once.
    cap_unit: str = "bytes"  # It may count "characters" instead.
    other_rules: tuple[str, ...] = ()  # It loads these rule folders of other harnesses too, and no field keeps it out.
    other_files_remedy: str = ""  # This is how a user stops it from loading other harnesses' files.
    names_key: Key | None = None  # This setting gives more names of files that it loads, at the root and below.

    @property
    def own_and_borrowed(self) -> tuple[At, ...]:
        return self.at, *self.also_reads

    def size(self, text: str) -> int:
        """How much of the cap the text takes."""
        if self.cap_unit == "characters":
            return len(text)
        return len(text.encode(errors="replace"))


class Rules(NamedTuple):
    """A folder with one file a rule."""

    at: At  # This is the folder.
    frontmatter: Callable[["Rule"], Json]  # It gives the frontmatter that states a rule's conditions.
    suffix: str = ".md"  # A rule's file name ends with this.
    cap: int | None = None  # The harness reads at most this many bytes of each file.
    # Each folder of another harness that this one reads maps to the fields that make it skip a file there.
    hidden_by: Mapping[str, Json] = {}
    scoped: bool = False  # It finds the folder inside a subfolder too.
    older: Mapping[str, Any] = {}  # Import reads this other form too, given as the fields that differ in it.
    # This is how it takes a file that has no patterns and names no mode: "always", "on request", or
    # "on request if described" where some of its programs wait for the description and others load the file at once.
    unmarked: str = "always"
    # It loads every file there at the start. Sync keeps the files that import found, and adds none.
    ignores_conditions: bool = False


class Skills(NamedTuple):
    at: At  # Sync writes the harness's own copies to this folder.
    # The harness loads all these folders. Where two skills share a name, the earlier folder wins.
    reads: tuple[At, ...] = ()
    takes: tuple[str, ...] = ()  # The harness acts on these fields of the source.
    lists_once: bool = True  # A name that is in two folders is listed once.
    scoped: bool = False  # The harness finds the folder inside a subfolder too.
    claude_syntax: bool = False  # The harness expands `$ARGUMENTS`, `$1` and !`command` in a skill.
    mention: str = "the {} skill"  # A prompt refers to a skill in these words, with `{}` for its name.
    # It makes more files for the skill's folder from the skill's fields and assets.
    extra_files: Callable[[Json, Mapping[str, bytes]], Mapping[str, bytes]] | None = None
    follows_links: bool = False  # It was seen to load a skill whose folder is a link.


class Agents(NamedTuple):
    at: At  # This is the folder with one file for each agent.
    takes: Mapping[str, str]  # Each field of the source that the harness acts on maps to the harness's name for it.
    limit: Callable[["Limits"], Json] | None = None  # It turns an agent's tool lists and `readonly` into fields.
    always: Json = {}  # Every agent gets these fields.
    suffix: str = ".md"  # An agent's file name ends with this.
    body_key: str = ""  # If this is set, the file is TOML and this key holds the prompt.
    takes_unknown: bool = False  # Fields that the source's schema does not know are passed through.
    also_reads: tuple[At, ...] = ()  # The harness also loads the agents in these folders of other harnesses.
    name_pattern: str = ""  # A name may hold only these characters, given as the inside of a regex class.
    mention: str = "the {} agent"  # A prompt refers to an agent in these words, with `{}` for its name.
    older: Mapping[str, Any] = {}  # Import reads this older form too, given as the fields that differ in it.
    # Each tool name that sync writes maps to other names that import takes for it.
    tool_aliases: Mapping[str, tuple[str, ...]] = {}
    listed_tools: Callable[[Json], list[str] | None] | None = None  # It reads a list that `limit` writes as denials.
    respell: Callable[[str], str] | None = None  # It rewrites what the harness would take for a template in a prompt.


class Commands(NamedTuple):
    at: At = At(None)  # This is the folder with one file for each command.
    # Each field of the source that the harness acts on maps to the harness's name for it.
    takes: Mapping[str, str] = {}
    suffix: str = ".md"  # A command's file name ends with this.
    body_key: str = ""  # If this is set, the file is TOML and this key holds the prompt.
    arguments: str = "$ARGUMENTS"  # This is the harness's spelling of `$ARGUMENTS`.
    positional: bool = False  # The harness expands `$1`.
    runs_shell: bool = False  # The harness expands !`command`.
    takes_unknown: bool = False  # Fields that the source's schema does not know are passed through.
    always: Json = {}  # Every command gets these fields.
    as_skills: bool = False  # The harness runs a skill as `/name`, so a command with no folder becomes a skill.
    also_reads: tuple[At, ...] = ()  # The harness also loads the commands in these folders of other harnesses.
    braces: bool = False  # The harness runs `!{command}` and loads `@{file}`.
    older: Mapping[str, Any] = {}  # Import reads this older form too, given as the fields that differ in it.
    skills_at: At | None = None  # With `as_skills`, commands go to this folder, as skills that only the user invokes.


class Tool(NamedTuple):
    """A harness's tool, and the tool of Claude's that does the same."""

    names: str  # These are the harness's names for it, joined by `|`.
    common: str  # This is Claude's name for it.
    fields: Mapping[str, str] = {}  # Each input field maps to Claude's name for it, or to `patch` if it holds one.
    each: tuple[str, ...] = ()  # One of these fields lists several commands, files or edits.
    when: Mapping[str, str] = {}  # The tool does this job only when its input has these values.


class Wire(NamedTuple):
    """How `agnostic-ai hook` reads a payload and answers it. In the templates, `$text` and `$event` are filled in.

    A refusal that has no template is exit status 2, with the reason on stderr.
    """

    # This reply adds text to the model's context.
    context: Json | str = {"hookSpecificOutput": {"hookEventName": "$event", "additionalContext": "$text"}}
    start_context: Json | None = None  # This reply replaces `context` at the start event, if that takes another shape.
    # The harness takes text for the model at these portable events.
    context_events: tuple[str, ...] = ("session-start", "prompt-submit", "after-tool")
    # This reply refuses a tool call.
    block: Json | None = {
        "hookSpecificOutput": {
            "hookEventName": "$event",
            "permissionDecision": "deny",
            "permissionDecisionReason": "$text",
        }
    }
    resume: Json | None = None  # This reply refuses a stop, where exit status 2 does not.
    notice: Json | None = {"systemMessage": "$text"}  # This reply shows text to the user and not to the model.
    cap: int = 9_500  # This much context arrives whole, counted in `cap_unit`.
    passed: Json | None = None  # The harness must get this reply when a tool call may go ahead.
    # The start event fires at every turn, and the payload field at this path marks the first.
    start_flag: tuple[str, ...] = ()
    adapts: tuple[str, ...] = ()  # At these events a hook that was written for Claude needs translation.
    keeps_last_text: bool = False  # Of several prompt hooks, only the last one's text arrives.
    known: bool = True  # The replies are documented. If they are not, no builtin hook is installed.
    names_event: bool = True  # The payload says which event it is.
    root_only: bool = False  # A project's hooks run only in a session that is started at its root.
    tool_kinds: Mapping[str, str] = {}  # Each tool name in payloads that `Hooks.tools` does not spell maps to its kind.
    transcripts: str = ""  # This module's `READER` reads the harness's conversations.

    calls: tuple[Tool, ...] = ()  # Where two tools do one job, a hook in this dialect is told of the first.
    payload: Mapping[str, str] = {}  # Each of Claude's payload fields maps to its dotted places here, joined by `|`.
    refuse_prompt: Json | None = None  # This reply refuses the user's prompt.
    ask: Json | None = None  # Without this template, a hook that wants the user asked refuses the call.
    allow: Json | None = None  # It approves a tool call in the user's place.
    rewrite: Json | None = None  # It changes a tool call, and `$text` is the new input.
    halt: Json | None = None  # It ends the agent's turn.
    cap_unit: str = "characters"  # The other unit is "bytes".
    takes_plain_output: bool = False  # Output that is not JSON does no harm at any event, so it is passed on.
    plain_events: tuple[str, ...] = ()  # At these events, context is printed as plain text and not as JSON.
    failure_blocks: bool = False  # A hook in this dialect refuses a tool call with any status but 0.
    ignores_matchers: bool = False  # Some of its programs run a tool hook for every tool.
    step_counter: str = ""  # Its start and prompt events fire at every step of a turn, which this field counts from 0.
    # On Windows, its shell tool runs one of these: "bash", "powershell" or "cmd". Empty stands for the first two.
    windows_shells: tuple[str, ...] = ()
    powershell_tool: str = ""  # It has this tool beside its shell tool, and builtin hooks match both.
    linger: float = 0  # A hook stays this many seconds after its reply, which the harness may lose if it ends at once.
    ask_modes: tuple[str, ...] = ()  # It obeys `ask` only at these values of `permission_mode`. Empty stands for all.


class HookList(NamedTuple):
    """The keys of an item, for a harness that keeps all its hooks in one list."""

    identity: tuple[str, ...]  # These keys together tell one hook from another.
    event: str = "event"  # This key holds the event.
    matcher: str = "matcher"  # This key holds the matcher.
    command: tuple[str, ...] = ("command",)  # These keys lead to the command.


class Hooks(NamedTuple):
    at: At  # This is the file that holds the hooks.
    events: Mapping[str, str]  # Each portable event maps to the harness's name for it.
    # `shell`, `edit`, `read`, `web` and `mcp` each map to a matcher. In the last, `{}` is the server.
    tools: Mapping[str, str]
    scripts: At  # Sync copies the scripts that hooks run into this folder.
    wire: Wire = Wire()  # This describes the payloads that the harness sends and the replies that it takes.
    more_events: str = ""  # This regex matches the native events that have no portable name.
    address: tuple[str, ...] = ("hooks",)  # These keys lead to the hooks from the top of the file.
    grouped: bool = True  # An event's handlers sit in one group for each matcher.
    ungrouped_events: tuple[str, ...] = ()  # These native events list their handlers directly, even with `grouped`.
    plain_matchers: tuple[str, ...] = ()  # For these native events a matcher is compared as text, and is no regex.
    has_shell: bool = True  # The harness runs a command through a shell.
    scaffold: Json = {}  # The file needs these keys beside its hooks.
    types: tuple[str, ...] = ("command",)  # The harness has these types of handler.
    names_type: bool = True  # Each handler states its `type`.
    takes: tuple[str, ...] = ()  # The harness acts on these further fields of a hook.
    command_key: str = "command"  # This key holds a handler's command.
    windows: tuple[str, str] | None = None  # This is the Windows command's key and shell: cmd, powershell or none.
    # These are the key of the time limit and the number of its units in a second.
    timeout: tuple[str, int] = ("timeout", 1)
    root_variable: str = ""  # This variable holds the project root, wherever the session started.
    environment: Key | None = None  # This setting holds variables for every hook.
    environment_field: str = ""  # This key of a handler holds variables for that hook alone.
    fallback: Key | None = None  # The harness reads hooks from here only while its own file is absent.
    also_runs: tuple[At, ...] = ()  # The harness also runs the hooks in these files of other harnesses.
    running_variable: str = ""  # The harness sets this variable while it runs a hook.
    # It writes the hooks, where they are not plain entries in a settings file.
    write: Callable[["Context", "Target", list["NativeHook"]], None] | None = None
    listed: HookList | None = None  # The hooks are one list at `address`, which `one_list` writes.
    named_sets: bool = False  # Each top-level key of the file is a set of hooks, and `address` names ours.
    # Without a `windows` field, this shell runs `command` on Windows: "cmd", "powershell", "piped powershell" where
    # the payload is piped into the line, "sh" where the harness has or finds one, or "sh on PATH".
    # It is empty where that is not known, or where no committed command can serve the shell.
    windows_shell: str = ""
    # Each of these native events is for one kind of tool, and has the tool's input at the top of its payload.
    narrow_events: Mapping[str, tuple[str, str]] = {}  # It maps to its portable event and that kind.
    obeys_borrowed: bool = False  # A hook in `also_runs` can refuse its tool calls.
    caveats: Mapping[str, str] = {}  # Each portable event maps to what a user must know about a hook on it.
    gap: str = ""  # This says where a hook cannot block a tool call, as in "in a subagent". Sync warns of it.
    in_desktop_app: bool = False  # An editor or another app runs the hooks, and may lack the terminal's PATH.
    # The events may stand at the top of the file instead, in snake case too. A key at `address` switches those off.
    may_be_bare: bool = False

    @property
    def gives_start_text(self) -> bool:
        """Whether a builtin start hook can tell the model anything."""
        return self.wire.known and "session-start" in self.events and "session-start" in self.wire.context_events


class Mcp(NamedTuple):
    at: At  # This is the file that holds the servers.
    address: tuple[str, ...] = ("mcpServers",)  # These keys lead to the servers from the top of the file.
    # Each transport that the harness has maps to its `type`, or to None if it states none.
    types: Mapping[str, str | None] = {"stdio": None, "http": "http", "sse": "sse"}
    url_keys: Mapping[str, str] = {}  # A transport maps to the key of its URL, where that is not `url`.
    # Each further field of the source that the harness acts on maps to the harness's name for it.
    takes: Mapping[str, str] = {}
    # This is a reference to a variable, with `{}` for its name. It is empty if the harness expands none.
    reference: str = "${{{}}}"
    defaults: bool = True  # The harness expands `${NAME:-default}`.
    # The harness expands variables in these fields.
    expands_in: tuple[str, ...] = ("command", "args", "env", "url", "headers")
    editor_variables: bool = False  # The harness expands `${workspaceFolder}` and its like.
    runs_prefix: str = ""  # The harness runs a value in `env` or `headers` that starts with this.
    name_key: str = ""  # An entry repeats its name under this key.
    listed: bool = False  # The servers are a list and not a map.
    # It moves references to variables into fields of the harness's own.
    lift: Callable[["Server"], "Server"] | None = None
    finish: Callable[[Json], Json] | None = None  # It reshapes the standard entry into the harness's own.
    hidden_by: At | None = None  # While this file exists, the harness reads it in place of `at`.
    also_reads: tuple[At, ...] = ()  # The harness also starts the servers in these files.
    variable_keys: tuple[str, ...] = ()  # `lift` puts variables' names here: a list for `env`, a map for `headers`.
    more_files: tuple["Mcp", ...] = ()  # The target's own code writes its servers there too, and import reads them.
    references_in_project: bool = True  # False means that only its user file may refer to variables.
    expands_any_dollar: bool = False  # It expands `$NAME` and `$(command)` too, and has no escape.
    name_pattern: str = ""  # A name may hold these characters, given as the inside of a regex class.
    oauth_keys: Mapping[str, str] = {}  # It takes only these keys of `oauth`, under its own names.
    state_keys: tuple[str, ...] = ()  # It keeps its own state under these keys of an entry in its user file.


class Settings(NamedTuple):
    at: At  # This is the settings file.
    model: tuple[str, ...] = ()  # These keys lead to the default model.
    effort: tuple[str, ...] = ()  # These keys lead to the reasoning effort.
    default_mode: tuple[str, ...] = ()  # These keys lead to the permission mode.
    # It writes the permissions, and returns those that it cannot.
    permissions: Callable[["Context", "Target", list["Permission"]], list["Permission"]] | None = None
    path_rules: bool = False  # `Edit(/path)` and `Read(path)` rules work, so they serve `protected` and ignore specs.
    # It runs first, and writes what the settings specs may override.
    before: Callable[["Context", "Target"], None] | None = None
    read_rules: bool = False  # `Read(path)` rules serve ignore specs, though `protected` takes a hook.
    last_match_wins: bool = False  # Sync then looks at the rules that the user wrote in the file.
    # Beneath each of these top-level keys, a lone string is short for a mapping that has the string under this key.
    short_forms: Mapping[str, str] = {}
    # The harness lays these files over `at`. Import reads them, and a server that was kept in one stays there.
    later_files: tuple[At, ...] = ()
    switches: Switches = Switches()  # These settings switch servers, hooks and tools off.


class Reviews(NamedTuple):
    """Where the harness's reviewer reads guidance. A scoped review goes to the same path inside its folder."""

    at: At  # This is the file.
    heading: str = ""  # The guidance goes under this heading, if the file is the harness's instruction file too.
    # It writes a format of the harness's own, given the text for each scope and the source files.
    write: Callable[["Context", "Target", Mapping[str, str], list[str]], None] | None = None


class Environments(NamedTuple):
    """The harness's worktree set-up and development commands."""

    places: tuple[At, ...]  # `write` may write these files.
    takes: tuple[str, ...]  # `write` acts on these fields of the source.
    # It writes the merged environment into the harness's files.
    write: Callable[["Context", "Target", "Environment"], None]
    # Each field that the files lack maps to a start hook that runs it in place of `{}`.
    by_hook: Mapping[str, str] = {}
    keys: Mapping[str, Key] = {}  # Import reads each field from this key.
    read_command: Callable[[Json], Json] = dict  # It turns one entry under `dev-commands` into the source's fields.


class Trust(NamedTuple):
    """What the user must grant before the project's hooks and servers run, and where the harness records it."""

    how: str  # This tells the user how to trust a project.
    folders: Key | None = None  # This setting in a user file is a list of the trusted folders, or a map keyed by them.
    granted: str = ""  # In such a map, the JSON of a trusted folder's value matches this regex.
    hooks: Key | None = None  # This setting in a user file has a key for each trusted hook.
    hook_key: str = "{file}:{event}:{group}:{index}"  # This is the form of those keys. The event is in snake case.
    how_hooks: str = ""  # This tells the user how to trust the hooks.
    hooks_from_main_checkout: bool = False  # In a linked worktree it reads the hook file of the main checkout.


class OwnMemory(NamedTuple):
    """The harness's own memory, where it is laid out like ours and a setting can move it."""

    # The harness reads these files, and the earliest wins. Sync writes the first, which is personal.
    settings: tuple[At, ...]
    folder_key: str  # This key names the memory's folder.
    switch_key: str = ""  # Setting this key to false turns the memory off.
    off_variable: str = ""  # This environment variable turns the memory off.
    cap: tuple[int, int] = (200, 25_000)  # The harness loads at most this many lines and bytes of the index.


class Target(NamedTuple):
    name: str  # The manifest and the command line use this name.
    title: str  # Messages use this name.
    evidence: Evidence  # This says how the declaration's facts are known.
    folder: str = ""  # This is the harness's folder in a project, which `outputs.<target>.dir` moves.
    home: Home | None = None  # This is the harness's folder for a user.
    signs: tuple[str, ...] = ()  # These paths show that a project uses the harness. The default is its folder.
    aliases: tuple[str, ...] = ()  # People may type these names for it too.
    instructions: Instructions | None = None  # This describes the file that it always loads.
    rules: Rules | None = None  # This describes its folder of rules.
    skills: Skills | None = None  # This describes its skills.
    agents: Agents | None = None  # This describes its subagents.
    commands: Commands | None = None  # This describes its slash commands.
    hooks: Hooks | None = None  # This describes its hooks.
    mcp: Mcp | None = None  # This describes its MCP servers.
    settings: Settings | None = None  # This describes its model and permission settings.
    ignore: At | None = None  # This file lists the paths that it must not read.
    reviews: Reviews | None = None  # This describes the guidance for its code reviewer.
    environments: Environments | None = None  # This describes how it sets up a worktree.
    trust: Trust | None = None  # This describes what the user must grant before a project's programs run.
    memory: OwnMemory | None = None  # This describes its own memory, which sync can point at ours.
    # A kind of spec maps to the case in which it does not arrive, though it is written.
    caveats: Mapping["KindName", str] = {}
    # A model that matches this regex is withheld, unless the spec names it for this target.
    refuses_models: str = CLAUDE_SHORT_MODELS
    model_shorthands: tuple[str, ...] = ()  # The Go program expands these model names, and sync warns that it does not.
    personal_twins: Mapping[str, str] = {}  # Each shared file maps to an untracked one that the harness reads as well.
    worktree_include: str = ""  # This file lists the ignored files that the harness copies into a new worktree.
    private: tuple[str, ...] = ()  # The harness keeps these files and `folders/` for one user.
    overlays: tuple[str, ...] = ()  # The target reads these files in overlays/, beside its own folder there.
    # It writes the target's quirks, after the other steps of render.
    extras: Callable[["Context", "Target"], None] | None = None
    extra_places: tuple[At, ...] = ()  # The target's own code writes these files and folders.
    # It maps each file or folder that the user has moved to its real place.
    relocate: Callable[[Machine], Mapping[str, str]] | None = None
    # This says what the harness adds at the start of a session, for the token count.
    first_request: FirstRequest = FirstRequest()
    json5: tuple[At, ...] = ()  # These files are JSON5, which allows bare keys and single quotes.
    launch: Launch | None = None  # This says how `switch` starts it.
    memory_reader: str = ""  # This names a module that `memory import` reads its memory with. See `plugin.memory`.
    restrictions: Restrictions | None = None  # Only a harness that was run declares these.
    grants: "Grants | None" = None  # This says how it is allowed what the builtins need.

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
        yield from ((at, "") for at in self._fixed_places())

    def _fixed_places(self) -> Iterator[At]:
        """The places that no option moves."""
        yield from self.extra_places
        yield from self.watched()
        if self.environments:
            yield from self.environments.places
        yield from map(At, self.personal_twins.values())
        if self.settings:
            yield from self.settings.later_files
        if self.worktree_include:
            yield At(self.worktree_include)
        if self.instructions:
            yield ON_REQUEST
            yield from map(At, self.instructions.alternatives)
            if self.instructions.joins_replacement:
                yield from self.instructions.replaced_by
            if self.instructions.listing:
                yield self.instructions.listing.at
        if self.hooks and self.hooks.environment:
            yield self.hooks.environment.at

    def watched(self) -> Iterator[At]:
        """The structured files whose hand-written content decides where things go."""
        if self.instructions and self.instructions.cap_key:
            yield self.instructions.cap_key.at
        if self.instructions and self.instructions.names_key:
            yield self.instructions.names_key.at
        if self.hooks and self.hooks.fallback:
            yield from (self.hooks.at, self.hooks.fallback.at)
        if self.hooks and self.hooks.may_be_bare:
            yield self.hooks.at
        if self.mcp and self.mcp.hidden_by:
            yield from (self.mcp.at, self.mcp.hidden_by)
        if self.settings and self.settings.last_match_wins:
            yield self.settings.at


def same_names(*fields: str, **renamed: str) -> dict[str, str]:
    """A `takes` map: these fields keep their names, and those get new ones."""
    return {field: field for field in fields} | renamed
