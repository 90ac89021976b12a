"""Small models of how each harness judges a call, written from its documentation, its source or a run.

A call is a kind (`shell`, `read`, `edit` or `mcp`) and a subject. A path is relative to the project, which is
/home/me/app. A model returns `deny`, `ask`, `allow`, or None where no rule matches.
"""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import cache

from pathspec import GitIgnoreSpec

HOME, ROOT = "/home/me", "/home/me/app"
KINDS = {"Bash": "shell", "Read": "read", "Edit": "edit", "Write": "edit"}


def in_full(path):
    return posixpath.normpath(posixpath.join(ROOT, path))


def parts(rule):
    tool, _, argument = rule.partition("(")
    return tool, argument.removesuffix(")")


def strictest(lists, matches):
    return next((decision for decision in ("deny", "ask", "allow") if any(map(matches, lists.get(decision, ())))), None)


def wildcard(pattern, text):
    """A star is any text, and a final ` *` is optional."""
    expression = re.escape(pattern).replace(r"\*", ".*").replace(r"\?", ".")
    return bool(re.fullmatch(re.sub(r"\\ \.\*$", "( .*)?", expression), text))


def glob(pattern, path):
    """A star stays within one name, and a pattern says nothing of what is inside the folder that it matches."""
    special = {"**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]", "[": "[", "]": "]"}
    pieces = re.split(r"(\*\*/|\*\*|[]*?[])", pattern)
    return bool(re.fullmatch("".join(special.get(piece) or re.escape(piece) for piece in pieces), path))


def starts_with_words(words, command):
    return f"{command} ".startswith(f"{words} ")


@cache
def gitignore(pattern, path):
    return GitIgnoreSpec.from_lines([pattern]).match_file(path)


def source_path_matches(pattern, path, restricts):
    for prefix, base in (("//", "/"), ("~/", HOME), ("/", ROOT), ("", ROOT)):
        if pattern.startswith(prefix):
            rest, relative = pattern.removeprefix(prefix).removeprefix("./"), posixpath.relpath(in_full(path), base)
            break
    if prefix:
        rest = f"/{rest}"
    elif restricts and re.fullmatch(r"[^/]+/\*\*", rest):
        rest = f"**/{rest}"
    return not relative.startswith("../") and gitignore(rest, relative)


def source_matches(rule, call, restricts):
    """This is the meaning of a rule in the source, which is Claude Code's."""
    (tool, argument), (kind, subject) = parts(rule), call
    if tool.startswith("mcp__"):
        return kind == "mcp" and f"mcp__{subject.replace('/', '__')}__".startswith(f"{tool}__")
    if KINDS.get(tool) != kind:
        return False
    if argument in ("", "*"):
        return True
    if kind == "shell":
        return wildcard(re.sub(r":\*$", " *", argument), subject)
    return source_path_matches(argument, subject, restricts)


def claude(data, call):
    """It passes over a `Write` rule that has a path."""
    for decision in ("deny", "ask", "allow"):
        rules = [rule for rule in data.get("permissions", {}).get(decision, ()) if not rule.startswith("Write(")]
        if any(source_matches(rule, call, decision != "allow") for rule in rules):
            return decision
    return None


def qwen(data, call, takes_prefix=True):
    kind, subject = call

    def matches(rule):
        tool, argument = parts(rule)
        if KINDS.get(tool) != kind or not argument:
            return source_matches(rule, call, restricts=False)
        if kind == "shell":
            pattern = re.sub(r":\*$", " *", argument)
            return wildcard(pattern, subject) or (
                takes_prefix and "*" not in pattern and starts_with_words(pattern, subject)
            )
        base = next(
            base for base in (("//", "/"), ("~/", HOME), ("/", ROOT), ("", ROOT)) if argument.startswith(base[0])
        )
        return glob(posixpath.join(base[1], argument.removeprefix(base[0]).removeprefix("./")), in_full(subject))

    return strictest(data.get("permissions", {}), matches)


def codebuddy(data, call):
    return qwen(data, call, takes_prefix=False)


def rooted_glob(pattern, path):
    return glob(posixpath.join(ROOT, re.sub("^~", HOME, pattern)), in_full(path))


def cursor(data, call):
    kind, subject = call

    def matches(rule):
        tool, argument = parts(rule)
        if (tool, kind) == ("Shell", "shell"):
            (word, _, rest), (first, _, arguments) = argument.partition(":"), subject.partition(" ")
            return fnmatchcase(first, word) and fnmatchcase(arguments, rest or "*")
        if (tool, kind) == ("Mcp", "mcp"):
            return fnmatchcase(subject.replace("/", ":"), argument)
        return (tool, kind) in (("Read", "read"), ("Write", "edit")) and rooted_glob(argument, subject)

    return strictest(data.get("permissions", {}), matches)


def windsurf(data, call):
    kind, subject = call

    def matches(rule):
        tool, argument = parts(rule)
        if kind == "mcp":
            return fnmatchcase(f"mcp__{subject.replace('/', '__')}", rule)
        if kind == "shell":
            return rule == "exec" or (tool == "Exec" and starts_with_words(argument, subject))
        return rule == kind or (
            (tool, kind) in (("Read", "read"), ("Write", "edit")) and rooted_glob(argument, subject)
        )

    return strictest(data.get("permissions", {}), matches)


def grok(data, call):
    """The model is taken to name a file in the project by its relative path, and any other in full."""
    kind, subject = call

    def matches(rule):
        tool, argument = parts(rule)
        if (tool, kind) == ("MCPTool", "mcp"):
            return fnmatchcase(subject.replace("/", "__"), argument)
        if KINDS.get(tool) != kind or not argument:
            return KINDS.get(tool) == kind
        if kind == "shell":
            return subject.startswith(argument.removesuffix(":*")) or fnmatchcase(subject, argument)
        return glob(argument, in_full(subject).removeprefix(f"{ROOT}/"))

    return strictest(data.get("permission", {}), matches)


def antigravity(data, call):
    kind, subject = call
    action = {"shell": "command", "read": "read_file", "edit": "write_file", "mcp": "mcp"}[kind]

    def matches(rule):
        tool, argument = parts(rule)
        if tool != action or argument == "*":
            return tool == action
        if kind == "shell":
            patterns, words = argument.split(), subject.split()
            return len(patterns) <= len(words) and all(map(re.fullmatch, patterns, words))
        if kind == "mcp":
            return fnmatchcase(subject, argument)
        is_named = not argument.endswith("/") and in_full(subject) == in_full(argument)
        return is_named or in_full(subject).startswith(f"{in_full(argument)}/")

    return strictest(data.get("permissions", {}), matches)


def factory(data, call):
    keys = {"allow": "commandAllowlist", "ask": "commandDenylist", "deny": "commandBlocklist"}
    lists = {decision: data.get(key, ()) for decision, key in keys.items()}
    return strictest(lists, lambda words: call[0] == "shell" and starts_with_words(words, call[1]))


def hermes(data, call):
    lists = {"allow": data.get("command_allowlist", ()), "deny": data.get("approvals", {}).get("deny", ())}
    return strictest(lists, lambda pattern: call[0] == "shell" and fnmatchcase(call[1], pattern))


def codex(data, call):
    names = {"allow": "allow", "ask": "prompt", "deny": "forbidden"}
    lists = {ours: [words for words, theirs in data.get("rule", ()) if theirs == name] for ours, name in names.items()}
    return strictest(lists, lambda words: call[0] == "shell" and starts_with_words(" ".join(words), call[1]))


def gemini(data, call):
    tools = {"shell": ("run_shell_command",), "read": ("read_file",), "edit": ("replace", "write_file")}
    for rule in sorted(data.get("rule", ()), key=lambda rule: -rule["priority"]):
        if rule["toolName"] in tools.get(call[0], ()) and starts_with_words(
            rule.get("commandPrefix", call[1]), call[1]
        ):
            return rule["decision"].removesuffix("_user")
    return None


OPENCODE_DEFAULTS = {"*": "allow", "external_directory": "ask", "read": {"*.env": "ask", "*.env.*": "ask"}}


def opencode(data, call, agent=None):
    """The last match wins. A file outside the project must pass a second rule, on its folder."""
    rules = [
        (tool, re.sub("^~", HOME, pattern), decision)
        for layer in (OPENCODE_DEFAULTS, data.get("permission", {}), agent or {})
        for tool, value in layer.items()
        for pattern, decision in (value if isinstance(value, dict) else {"*": value}).items()
    ]
    kind, subject = call
    questions = [("bash" if kind == "shell" else kind, subject)]
    if kind == "mcp":
        questions = [(subject.replace("/", "_"), "*")]
    elif subject.startswith("../"):
        questions.append(("external_directory", posixpath.dirname(in_full(subject)) + "/*"))
    answers = {
        next(
            decision for tool, pattern, decision in reversed(rules) if wildcard(tool, name) and wildcard(pattern, text)
        )
        for name, text in questions
    }
    return next(decision for decision in ("deny", "ask", "allow") if decision in answers)
