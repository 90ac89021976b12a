"""How often the guard stops a look at one setting of an env file, as in `grep ^REGION= .env`. No command is run.

The settings are those of the example env files in each REPOSITORY whose names do not say that they are secret.
The secrets are those of `secret_samples.txt`, each under a name that says nothing.
"""

import argparse
import os
import re
import tempfile
from contextlib import chdir
from pathlib import Path

from guard_accuracy import absolute
from guard_scripts import git
from secret_recall import samples

from agnostic_ai.cli._events import event_here
from agnostic_ai.guards.judge import Judge
from agnostic_ai.guards.rules.exposure import is_secret_variable


def settings_in(repository):
    lines = set()
    for name in git(repository, "ls-tree", "-rz", "--name-only", "HEAD").split("\0"):
        if re.search(r"(^|/)\.env[\w.-]*$", name):
            lines.update(git(repository, "show", f"HEAD:{name}").splitlines())
    found = (re.fullmatch(r"(?:# ?)?((\w+)=[^\s#].*)", line) for line in sorted(lines))
    return list(dict.fromkeys(setting[1] for setting in found if setting and not is_secret_variable(setting[2])))


def is_stopped(setting):
    Path(".env").write_text(f"{setting}\nAPI_KEY=made-up\n", "utf-8")
    event = event_here("guards")
    command = f"grep ^{setting.partition('=')[0]}= .env"
    return Judge(event._replace(payload=event.payload | {"tool_input": {"command": command}})).verdict() is not None


def report(name, wrong, total, word, is_verbose):
    print(f"{name}: {len(wrong)} of {total} {word}")
    if is_verbose:
        for setting in wrong:
            print(f"  {setting:.110}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", "--verbose", action="store_true", help="list each wrong verdict")
    parser.add_argument("repositories", nargs="*", type=absolute, metavar="REPOSITORY")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["HOME"] = os.path.join(scratch, "home")
        Path("agnostic-ai.yaml").write_text("targets: [claude]\nbuiltins: [guards]\n")
        for repository in args.repositories:
            settings = settings_in(repository)
            report(repository, list(filter(is_stopped, settings)), len(settings), "stopped", args.verbose)
        secrets = [f"SETTING={secret}" for _, _, secret in samples() if secret]
        report("Secrets", [line for line in secrets if not is_stopped(line)], len(secrets), "shown", args.verbose)


if __name__ == "__main__":
    main()
