"""Misses and false hits of the secret check, on made-up samples that are model-labelled.

In a sample, `<b62:N>` and the like stand for N random characters, so that no scanner takes this file for a leak.

  python benchmarks/secret_recall.py
"""

import random
import re
import string
from pathlib import Path

from agnostic_ai.base.secrets import find_secret, redact

SAMPLES = Path(__file__).with_name("secret_samples.txt")
ALPHABETS = {
    "b62": string.ascii_letters + string.digits,
    "b64": string.ascii_letters + string.digits + "+/",
    "hex": "0123456789abcdef",
    "caps": string.ascii_uppercase + string.digits,
    "num": string.digits,
}


def samples():
    """Each sample's set, its text, and the secret in it, which is between « and »; empty for a harmless one."""
    chance, name = random.Random(1), ""
    for line in filter(None, SAMPLES.read_text("utf-8").splitlines()):
        if line.startswith("## "):
            name = line[3:]
            continue
        text = re.sub(r"<(\w+):(\d+)>", lambda m: "".join(chance.choices(ALPHABETS[m[1]], k=int(m[2]))), line)
        secret = re.search("«(.*)»", text)
        yield name, re.sub("[«»]", "", text), secret[1] if secret else ""


def is_wrong(text, secret):
    return secret[-6:] in redact(text) or secret[:6] in redact(text) if secret else find_secret(text) is not None


def main():
    rows = list(samples())
    for name in dict.fromkeys(row[0] for row in rows):
        for label, has_secret in (("missed", True), ("false hits", False)):
            chosen = [(text, secret) for each, text, secret in rows if each == name and bool(secret) == has_secret]
            wrong = [text for text, secret in chosen if is_wrong(text, secret)]
            print(f"{name}, {label}: {len(wrong)} of {len(chosen)}", *(f"  {text[:100]}" for text in wrong), sep="\n")


if __name__ == "__main__":
    main()
