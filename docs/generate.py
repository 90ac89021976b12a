"""Write the reference pages from the code: commands.md, manifest.md and support.md."""

import argparse
import json
import sys
from pathlib import Path

from agnostic_ai.cli._dispatch import build_parser, has_subcommands, summary, walk_commands
from agnostic_ai.cli._support import markdown_table
from agnostic_ai.source.schema import load_schema

NOTICE = "<!-- Written by docs/generate.py. Change the code, then run `make docs`. -->"
TYPE_WORDS = {"array": "list", "boolean": "true or false", "integer": "whole number", "object": "map", "string": "text"}


def commands_page():
    commands = dict(walk_commands())
    index = [(f"[`{w[0]}`](#{w[0]})", summary(command)) for w, command in commands.items() if len(w) == 1]
    parts = ["# Commands", "Exit status: 0 fine; 1 drift, conflict or findings; 2 bad usage or input."]
    parts.append(table(["Command", "Does"], index))
    for words, command in commands.items():
        parts += [f"{'#' * (len(words) + 1)} {' '.join(words)}", prose(summary(command))]
        details = command.__doc__.partition("\n")[2].strip("\n")
        if has_subcommands(command):
            continue
        parser = build_parser(command, words)
        parser.formatter_class = lambda prog: argparse.HelpFormatter(prog, width=100)  # not this terminal's
        usage = " ".join(parser.format_usage().replace(" [-h]", "").split())
        parts.append("```text\n" + "\n\n".join(filter(None, [usage, details])) + "\n```")
        shown = [action for action in parser._actions if action.dest != "help" and action.help != argparse.SUPPRESS]
        if shown:
            parts.append(table(["Argument", "Meaning"], [(argument(action), meaning(action)) for action in shown]))
    return "\n\n".join(parts)


def argument(action):
    value = "{" + ",".join(map(str, action.choices)) + "}" if action.choices else action.dest.upper()
    if not action.option_strings:
        return f"`{action.metavar or (value if action.choices else action.dest)}`"
    return f"`{', '.join(action.option_strings)}{'' if action.nargs == 0 else f' {action.metavar or value}'}`"


def meaning(action):
    return (action.help or "") % vars(action)


def manifest_page():
    keys = load_schema("manifest")["properties"]
    rows = {key: list(key_rows(key, schema)) for key, schema in keys.items()}
    headings = ["Key", "Takes", "Meaning"]
    parts = [
        "# The manifest",
        "Every key of `agnostic-ai.yaml` is optional. `agnostic-ai.local.yaml` takes the same keys, for you alone: "
        "its maps merge with the manifest's, and its other values replace them. "
        "`agnostic-ai schema` prints these keys as a JSON Schema for an editor.",
        table(headings, [found[0] for found in rows.values() if len(found) == 1]),
    ]
    for key, (own, *inner) in rows.items():
        if inner:
            parts += filter(None, [f"## {key}", prose(own[2]), table(headings, inner)])
    return "\n\n".join(parts)


def key_rows(key, schema):
    if schema.get("x-not-yet"):
        yield f"`{key}`", "", "Not supported yet: it gives a warning."
        return
    yield f"`{key}`", takes(schema), schema.get("description", "")
    yield from inner_rows(key, schema)


def inner_rows(key, schema):
    for name, inner in schema.get("properties", {}).items():
        yield from key_rows(f"{key}.{name}", inner)
    for word, suffix in (("additionalProperties", ".<name>"), ("items", "[]")):
        if isinstance(inner := schema.get(word), dict):
            yield from (key_rows if "description" in inner else inner_rows)(key + suffix, inner)


def takes(schema):
    if "enum" in schema:
        return ", ".join(f"`{v if isinstance(v, str) else json.dumps(v)}`" for v in schema["enum"])
    types = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", [])
    if types[:1] == ["array"] and "enum" in schema.get("items", {}):
        return f"list of {takes(schema['items'])}"
    return " or ".join(TYPE_WORDS.get(name, name) for name in types)


def support_page():
    return f"# Supported harnesses\n\n{markdown_table().strip()}"


def prose(text):
    """Outside code, `<name>` would be taken for a tag."""
    return "`".join(part if number % 2 else part.replace("<", "&lt;") for number, part in enumerate(text.split("`")))


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        "| " + " | ".join(" ".join(prose(cell).replace("|", "\\|").split()) for cell in line) + " |" for line in lines
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a page is out of date")
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent, help="where the pages are")
    args = parser.parse_args()
    is_stale = False
    for name, page in {"commands": commands_page, "manifest": manifest_page, "support": support_page}.items():
        path, text = args.folder / f"{name}.md", f"{NOTICE}\n\n{page()}\n"
        if path.exists() and path.read_text("utf-8") == text:
            continue
        is_stale = True
        if not args.check:
            path.write_text(text, "utf-8", newline="\n")
        print(f"{path} is out of date; run `make docs`" if args.check else f"wrote {path}")
    return int(args.check and is_stale)


if __name__ == "__main__":
    sys.exit(main())
