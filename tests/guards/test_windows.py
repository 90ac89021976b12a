"""Claude Code's PowerShell tool, and the credential files of Windows."""

import pytest


def reply(project, tool, **arguments):
    project.manifest("claude", "builtins: [guards]\n")
    project.sync()
    call = {"tool_name": tool, "tool_input": arguments, "cwd": str(project.root)}
    return project.run("hook", "guard", "--target", "claude", stdin=call).out


def test_the_powershell_tool_is_checked(project):
    assert '"deny"' in reply(project, "PowerShell", command="git push --force origin main")
    assert reply(project, "PowerShell", command="Get-ChildItem -Recurse | Select-Object Name") == ""


@pytest.mark.parametrize("name", ["gcloud/application_default_credentials.json", "GitHub CLI/hosts.yml"])
def test_credentials_under_appdata_are_not_read(project, home, name):
    path = home.write(f"AppData/Roaming/{name}", "token\n")
    assert '"deny"' in reply(project, "Read", file_path=str(path))
