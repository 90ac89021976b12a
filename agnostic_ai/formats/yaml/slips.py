"""The slips that people make in YAML, where a line has only one possible meaning."""

from __future__ import annotations

import json
import re

_PROSE_KEYS = {"description", "argument-hint", "command", "reason", "statusMessage", "prompt", "title", "when_to_use"}
_PATTERN_KEYS = ("globs", "paths")
_UNKNOWN_ESCAPE = r'"(?:[^"\\]|\\.)*?\\(?![0abtnvfre "/\\N_LP]|x[\da-fA-F]{2}|[uU][\da-fA-F]{4}|$)'
_CLOSED_QUOTES = r"""\\.|"(?:\\.|[^"\\])*"|(?<!\w)'[^']*'"""


def with_plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces. Where a space is syntax, they can mean nothing else."""
    if "\xa0" not in text:
        return text
    return re.sub(r"(?m)^[ \xa0]*(?:-[ \xa0]+)?(?:[\w-]+:[ \xa0]+)?", lambda lead: lead[0].replace("\xa0", " "), text)


def mended(text: str) -> str:
    """The text with each line mended, except those inside a `|` or `>` scalar."""
    lines = []
    block_indent = None
    for line in _indented_with_spaces(text).split("\n"):
        indent = len(line) - len(line.lstrip())
        if block_indent is not None and (indent > block_indent or not line.strip()):
            lines.append(line)
            continue
        block_indent = None
        if re.search(r"[:-]\s+[|>][-+0-9]*\s*$", line):
            block_indent = indent
        lines.append(_mended_line(line))
    return "\n".join(lines)


def uncut(value: str, line: str) -> str:
    """YAML ends `echo "issue #12"` at the `#`. A value that is cut inside quotes gets the rest of its text back."""
    start = line.find(value)
    if start < 0 or not _has_open_quote(value):
        return value
    written = line[start:]
    for end in re.finditer(r"\s+#|\s*$", written):
        candidate = written[: end.start()]
        if len(candidate) > len(value) and not _has_open_quote(candidate):
            return candidate
    return value


def remedy(text: str, line: int) -> str:
    """What to do about a line that does not parse."""
    content = text.split("\n")[line - 1]
    if re.match(r" *\t", content):
        return "indent with spaces, not tabs"
    if content.startswith("```"):
        return "remove the Markdown fence lines"
    if not content.replace("\t", "").isprintable():
        return "remove the invisible character"
    if re.search(r"^(<{7}|={7}|>{7})", text, re.MULTILINE):
        return "resolve the merge conflict"
    if re.search(_UNKNOWN_ESCAPE, content):
        return "inside double quotes, write each backslash twice, or use single quotes"
    return "check the indentation, close brackets and quotes, and quote a value that holds `: `"


def _has_open_quote(text: str) -> bool:
    """A mark that follows a letter or a digit, as in `it's` and `5"`, opens no quotation."""
    return bool(re.search(r"(?<!\w)[\"']", re.sub(_CLOSED_QUOTES, "_", text)))


def _indented_with_spaces(text: str) -> str:
    """Tabs have one meaning as long as no line is indented with spaces."""
    if re.search(r"(?m)^\t* +\S", text):
        return text
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text)


def _mended_line(line: str) -> str:
    """Quote a value that has only one possible meaning, such as `*.ts` or `Use for: tests`."""
    if not line.strip() or line.lstrip().startswith("#"):
        return line.lstrip(" \t")
    found = re.fullmatch(r"( *(?:- +)?([\w-]+):[ \t]+| *- +)(\S.*?)\s*", line)
    if not found:
        return line
    lead, key, value = found.groups()
    if key in _PATTERN_KEYS and re.fullmatch(r"\[[^\"']*\]", value):
        items = re.findall(r"(?:\{[^}]*\}|[^,])+", value[1:-1])
        return lead + json.dumps([item.strip() for item in items], ensure_ascii=False)
    if _is_prose(key, value):
        return lead + json.dumps(value, ensure_ascii=False)
    if _is_pattern(key, value):
        return lead + json.dumps(re.sub(r"\s+#.*", "", value), ensure_ascii=False)
    return line


def _is_prose(key: str | None, value: str) -> bool:
    # A shell command may start with a quoted word, as in "$ROOT"/check.sh.
    if key == "command" and re.match(r'"[^"\\]*"\s*[^\s#]', value):
        return True
    return key in _PROSE_KEYS and bool(re.match(r"[^\"'\[{|>&!#].*:(\s|$)|\[.*\]\s*[^\s#]|<", value))


def _is_pattern(key: str | None, value: str) -> bool:
    if key in _PATTERN_KEYS and value[0] in "*{!":
        return True
    return bool(re.match(r"\*(?![\w-]+$)|[@`]", value))
