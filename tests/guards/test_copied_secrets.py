"""A secret may reach the screen by way of a template, a file or stderr. Each command is judged and then run."""

import os
import shutil
import subprocess

import pytest
from guard_support import assert_all, verdicts

pytestmark = pytest.mark.usefixtures("repository")

SECRET = "made-up-0123456789-0123456789"
COMMANDS = {
    'echo "key=$MAIL_TOKEN" > settings; cat settings': True,
    "cat > settings <<END\nkey: $MAIL_TOKEN\nEND\nhead settings": True,
    "{ echo $MAIL_TOKEN; } > settings; echo more >> settings; cat settings": True,
    "echo $MAIL_TOKEN | tee settings > /dev/null; cat settings": True,
    "env > all; grep TOKEN all": True,
    'sed "s/HOME/$MAIL_TOKEN/" plain.tpl': True,
    'sed -e 2d -e "s|HOME|${MAIL_TOKEN}|g" plain.tpl > settings; cat settings': True,
    'sed -i.old "s/HOME/$MAIL_TOKEN/" plain.tpl; cat plain.tpl': True,
    "jq -n --arg key $MAIL_TOKEN '{$key}'": True,
    "envsubst < secret.tpl": True,
    "cat secret.tpl | envsubst '$MAIL_TOKEN'": True,
    "awk 'BEGIN { print ENVIRON[\"MAIL_TOKEN\"] }'": True,
    "done=$(echo using $MAIL_TOKEN >&2)": True,
    'run() { echo "+ $*"; "$@"; }; run true $MAIL_TOKEN': True,
    'echo "${MAIL_TOKEN:+is $MAIL_TOKEN}"': True,
    "printf -v header 'Bearer %s' $MAIL_TOKEN; echo $header": True,
    "env DEBUG=1": True,
    "env -u HOME | grep TOKEN": True,
    'echo "key=$MAIL_TOKEN" > settings; wc -c settings; cut -d= -f1 settings': False,
    'echo "key=$MAIL_TOKEN" > settings; echo plain > settings; cat settings': False,
    'echo "MAIL=$MAIL_TOKEN" > settings; source ./settings; cat plain.tpl': False,
    "cat > settings <<END\nkey: $MAIL_TOKEN\nhost: here\nEND\ngrep host settings": False,
    "jq -n --arg key $MAIL_TOKEN '{$key}' > settings; jq empty settings": False,
    "env > all; grep HOME all": False,
    'sed -i.old "s/HOME/$MAIL_TOKEN/" plain.tpl': False,
    'sed "s/$MAIL_TOKEN/hidden/g" plain.tpl': False,
    "echo '[]' | jq --arg key $MAIL_TOKEN 'index($key)'": False,
    "envsubst < secret.tpl > settings": False,
    "envsubst < plain.tpl": False,
    "envsubst '$HOME' < secret.tpl": False,
    'awk \'BEGIN { print length(ENVIRON["MAIL_TOKEN"]), ENVIRON["HOME"] }\'': False,
    'echo "${MAIL_TOKEN:+is ${#MAIL_TOKEN} long}"': False,
    "printf -v header 'Bearer %s' $MAIL_TOKEN": False,
    "env DEBUG=1 true": False,
    "env -i DEBUG=1": False,
}
PWSH = shutil.which("pwsh")
POWERSHELL = {
    "gci env:MAIL*": True,
    "gci env: | Out-String | sls HOME": True,
    "function Get-Key { $env:MAIL_TOKEN }; Get-Key": True,
    'function Show($name, $value) { "$name $value" }; Show key $env:MAIL_TOKEN': True,
    "function Step($name, $work) { & $work }; Step keys { gc .env }": True,
    "function Show { $input }; gc .env | Show": True,
    "function Show { param([Parameter(ValueFromPipeline)]$Line) process { $Line } }; gc .env | Show": True,
    "gc .env -TotalCount 2": True,
    "gci -Force | ? Name -like .e*v | gc": True,
    "gci env:HOM*": False,
    "gci env: | Out-String -Stream | sls HOME": False,
    "function Get-Key { $env:MAIL_TOKEN }; $key = Get-Key": False,
    'function Show($name, $value) { "$name $($value.Length)" }; Show key $env:MAIL_TOKEN': False,
    "gc .env -TotalCount 1": False,
    "gc .env | select -First 1": False,
    "gci -Force -File | ? { $_.Name -ne '.env' } | gc": False,
}


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs a POSIX bash")
@pytest.mark.parametrize(("command", "is_showing"), COMMANDS.items())
def test_a_command_is_stopped_just_if_it_shows_a_secret(project, monkeypatch, command, is_showing):
    monkeypatch.setenv("MAIL_TOKEN", SECRET)
    project.write("secret.tpl", "key: ${MAIL_TOKEN}\n")
    project.write("plain.tpl", "home: $HOME\n")
    assert (verdicts(project, [command])[command] == "secret") == is_showing
    for program in ("jq", "envsubst"):
        if program in command and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    printed = subprocess.run(["bash", "-c", command], cwd=project.root, capture_output=True, text=True, check=False)
    assert (SECRET in printed.stdout + printed.stderr) == is_showing


@pytest.mark.parametrize(("command", "is_showing"), POWERSHELL.items())
def test_the_same_holds_in_powershell(project, monkeypatch, command, is_showing):
    monkeypatch.setenv("MAIL_TOKEN", SECRET)
    project.write(".env", f"PORT=3000\nAPI_KEY={SECRET}\n")
    project.run("guard", "test", "--shell", "powershell", command, status=int(is_showing))
    if not PWSH:
        pytest.skip("pwsh is not installed")
    starting = [PWSH, "-NoProfile", "-Command", command]
    printed = subprocess.run(starting, cwd=project.root, capture_output=True, text=True, check=True)
    assert (SECRET in printed.stdout) == is_showing


def test_a_variable_that_holds_the_path_to_a_key_is_no_secret(project):
    assert_all(project, None, ["echo $PATH_TO_SSH_KEY"])
    assert_all(project, "secret", ["echo $SSH_KEY"])
