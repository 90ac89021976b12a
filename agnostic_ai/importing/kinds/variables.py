"""Replaces the secrets in a server's settings with references to environment variables."""

from __future__ import annotations

import re
from itertools import chain, count

from agnostic_ai.base.secrets import find_secret, is_secret_setting
from agnostic_ai.conversion.item import Item, slug
from agnostic_ai.formats.address import canonical
from agnostic_ai.importing.items import Variable
from agnostic_ai.importing.job import Job
from agnostic_ai.render.references import REFERENCE

_NO_SECRET = r"(?i)[-_](file|path|dir|url|name|type|env)$"  # `--token-file` names a secret, and is none


class Variables:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.values: dict[str, str] = {}  # Each name that was given out maps to its secret.
        self.users: dict[str, set[str]] = {}  # Each variable maps to the source's servers that already read it.
        for spec in job.drafts.source.shared.of_kind("mcps"):
            for found in re.finditer(REFERENCE, canonical(spec.fields)):
                self.users.setdefault(found[2], set()).add(spec.name)

    def referenced(self, item: Item) -> Item:
        fields = dict(item.fields)
        if "env" in fields:
            fields["env"] = {key: self._setting(item, key, value, key) for key, value in fields["env"].items()}
        if "headers" in fields:
            fields["headers"] = {key: self._header(item, key, value) for key, value in fields["headers"].items()}
        if "args" in fields:
            before = ["", *fields["args"]]
            fields["args"] = [self._argument(item, *pair) for pair in zip(before, fields["args"], strict=False)]
        if "url" in fields:
            query = re.sub(r"(?<=[?&])([\w-]+)=([^&#]+)", lambda found: self._pair(item, found), fields["url"])
            fields["url"] = self._inside(item, query)
        return item._replace(fields=fields)

    def forget_unused(self) -> None:
        """A server that stayed as it was needs no variable."""
        text = canonical([draft.fields for draft in self.job.drafts.of_kind("mcps")])
        used = {found[2] for found in re.finditer(REFERENCE, text)}
        self.job.report.variables[:] = [variable for variable in self.job.report.variables if variable.name in used]

    def _header(self, item: Item, key: str, value: str) -> str:
        if found := re.fullmatch(r"(?i)((?:bearer|basic|token) +)(\S+)", value):
            return found[1] + self._setting(item, "token", found[2], _name(item.name, "token"))
        return self._setting(item, key, value, _name(item.name, re.sub(r"(?i)^x-", "", key)))

    def _argument(self, item: Item, before: str, value: str) -> str:
        if found := re.fullmatch(r"(-*[\w-]+)=(.+)", value):
            return self._pair(item, found)
        if before.startswith("-") and not value.startswith("-") and "=" not in before and not find_secret(value):
            return self._setting(item, before, value, _name(item.name, before))
        return self._inside(item, value)

    def _pair(self, item: Item, found: re.Match[str]) -> str:
        key = "api-key" if found[1] == "key" else found[1]
        return f"{found[1]}={self._setting(item, key, found[2], _name(item.name, found[1]))}"

    def _setting(self, item: Item, key: str, value: str, name: str) -> str:
        if "${" in value or value.isdigit() or re.search(_NO_SECRET, key):
            return self._inside(item, value)
        if is_secret_setting(key, value):
            return self._reference(item, name, value)
        return value

    def _inside(self, item: Item, text: str) -> str:
        """A secret within a longer text, such as the password in a database address."""
        secret = find_secret(text)
        if secret is None or "${" in text[secret.start : secret.end]:
            return text
        name = _name(item.name, "password" if "password" in secret.kind else "token")
        reference = self._reference(item, name, text[secret.start : secret.end])
        return text[: secret.start] + reference + self._inside(item, text[secret.end :])

    def _reference(self, item: Item, wanted: str, value: str) -> str:
        """Two different secrets never get one name."""
        wanted = wanted if re.fullmatch(r"[A-Za-z_]\w*", wanted, re.ASCII) else _name(wanted)
        numbered = (f"{wanted}_{number}" for number in count(2))
        for name in chain([wanted, _name(item.name, wanted)], numbered):
            if self.values.get(name, value) == value and item.name in self.users.get(name, {item.name}):
                break
        if name not in self.values:
            self.values[name] = value
            self.job.report.variables.append(Variable(name, item.name, item.origin))
        return f"${{{name}}}"


def _name(*words: str) -> str:
    name = re.sub(r"[^A-Z0-9]+", "_", slug(" ".join(words)).upper()).strip("_")
    return name if name[:1].isalpha() else f"MCP_{name}"
