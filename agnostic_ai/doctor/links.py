"""Finds the Markdown links in skills that lead nowhere."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from urllib.parse import unquote

from agnostic_ai.doctor.finding import WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.model.spec import Spec

_LINK = r"\]\(\s*(?:<([^>]+)>|([^\s()]+))(?:\s+[\"'][^)]*)?\s*\)|^ {0,3}\[[^\]^][^\]]*\]:\s+(\S+)\s*$"
# A URL, an anchor, an absolute path or a placeholder.
_NO_FILE = r"^(?:[a-zA-Z][\w+.-]*:|[#/~])|[${}<>*]|^\.\.\.$"


def dead_links(inspection: Inspection) -> Iterator[Finding]:
    ignored = inspection.project.manifest.get("doctor", "check-references", "ignore", default=())
    for spec in inspection.project.of_kind("skills"):
        pages = {"SKILL.md": (spec.file, spec.body)}
        pages |= {n: (a.file, a.data.decode(errors="replace")) for n, a in spec.assets.items() if n.endswith(".md")}
        for page, (file, text) in pages.items():
            for link in dict.fromkeys(_links(text)):
                is_ignored = any(
                    fnmatchcase(name, glob) for glob in ignored for name in (link, link.removeprefix("./"))
                )
                if not is_ignored and not _leads_somewhere(inspection, spec, page, link):
                    remedy = "correct it, add the file to the skill, or list it in `doctor.check-references.ignore`"
                    yield Finding(WARNING, "dead-link", f"the link to {link} leads nowhere", remedy, file=file)


def _links(text: str) -> Iterator[str]:
    lines = text.splitlines()
    for line, is_prose in zip(lines, outside_code(lines), strict=True):
        for found in re.findall(_LINK, re.sub(r"`[^`]*`", "", line)) if is_prose else ():
            if not re.search(_NO_FILE, link := "".join(found)):
                yield unquote(re.split("[#?]", link)[0])


def _leads_somewhere(inspection: Inspection, spec: Spec, page: str, link: str) -> bool:
    """From the skill's copy in each harness or, as agents also try, from the project root."""
    wanted, root = inspection.run.wanted.files, inspection.workspace.root
    inside = posixpath.normpath(posixpath.join(posixpath.dirname(page), link))
    if inside == "." or any(f"{name}/".startswith(f"{inside}/") for name in ("SKILL.md", *spec.assets)):
        return True
    copies = [posixpath.dirname(path) for path in wanted if path.endswith(f"/{spec.name}/SKILL.md")]
    places = [posixpath.normpath(f"{copy}/{inside}") for copy in copies]
    return all(place in wanted or os.path.exists(root / place) for place in places) or os.path.exists(root / link)
