"""A search of an env file in PowerShell or cmd is stopped if it would print a secret, and only then."""

import shutil
import subprocess

import pytest

PWSH = shutil.which("pwsh")
SECRET = "a8f7Hd93kLs02mZx71Qp"
ENV = f"# The shop\nPORT=3000\nSHOP_API_KEY={SECRET}\nDEBUG=true\n\nLOG_LEVEL=info\n"

POWERSHELL = {
    "Get-Content .env | Select-String -Pattern 'SHOP_|PAPER'": True,
    "Select-String -Path .env -Pattern 'shop_'": True,
    "Select-String PORT, SHOP_ .env": True,
    "sls '^S\\w+=' .env": True,
    "Select-String PORT .env -Context 1": True,
    "Select-String PORT .env -Context 0,1": True,
    "gc .env | Select-String -NotMatch '^#'": True,
    "gc .env -Raw | Select-String PORT": True,
    "gc .env | Out-String | Select-String PORT": True,
    "gc .env | Where-Object { $_ -match 'shop_' }": True,
    "gc .env | Where-Object { $_ -notmatch '^#' }": True,
    "gc .env | Where-Object { $_ -like 'S*=*' }": True,
    "gc .env | Where-Object { $_ -like '[R-T]*' }": True,
    "gc .env | Where-Object { $_ -notlike '#*' }": True,
    "gc .env | Where-Object { $_ -ne '' }": True,
    "gc .env | Where-Object { $_ -and -not $_.StartsWith('#') }": True,
    "gc .env | Where-Object { $_.StartsWith('SHOP') }": True,
    "gc .env | ? { $_ -match 'PORT' -or $_ -match 'SHOP_' }": True,
    "gc .env | Where-Object Length -gt 20": True,
    "$name = 'SHOP_'; gc .env | Where-Object { $_ -match \"^$name\" }": True,
    "Select-String 'PORT|DEBUG' .env": False,
    "gc .env | Out-String -Stream | Select-String PORT": False,
    "Select-String port, log_level .env": False,
    "Select-String PORT .env -Context 1,0": False,
    "Select-String shop .env -CaseSensitive": False,
    "Select-String -SimpleMatch 'P.*=' .env": False,
    "gc .env | Select-String -NotMatch 'shop_'": False,
    "gc .env | Where-Object { $_ -match '^port=' }": False,
    "gc .env | Where-Object { $_ -like 'LOG*' }": False,
    "gc .env | Where-Object { $_ -notlike 'shop*' }": False,
}
CMD = {
    'findstr "PORT SHOP_" .env': True,
    "findstr /i shop_ .env": True,
    "findstr /ni shop_ .env": True,
    'findstr /c:"SHOP_" .env': True,
    'findstr /r /c:"^S.*=" .env': True,
    'findstr /i/c:"shop_" .env': True,
    'findstr /irc:"^s.*=" .env': True,
    "findstr /g:names.txt .env": True,
    "findstr /v /b HOP .env": True,
    "findstr /v /x SHOP .env": True,
    'findstr /v /c:"S.*" .env': True,
    'type .env | find /i "shop_"': True,
    'type .env | find /v "S.*"': True,
    'findstr "PORT DEBUG" .env': False,
    'findstr /i/c:"port" .env': False,
    "findstr shop .env": False,
    'findstr /i /c:"log_level" .env': False,
    "findstr /v /b SHOP .env": False,
    'find "PORT" .env': False,
    'find /c "SHOP" .env': False,
}


@pytest.fixture
def shop(project):
    project.manifest("claude", "builtins: [guards]")
    project.write(".env", ENV)
    return project


def is_stopped(project, command, shell):
    return project.run("guard", "test", "--json", "--shell", shell, "--", command, status=None).json["rule"] == "secret"


@pytest.mark.parametrize(("shell", "searches"), [("powershell", POWERSHELL), ("cmd", CMD)])
def test_a_search_is_stopped_if_it_finds_the_secret(shop, shell, searches):
    assert {command: is_stopped(shop, command, shell) for command in searches} == searches


def test_a_condition_that_leaves_out_variables_shows_the_rest(shop):
    assert is_stopped(shop, "gci env: | Where-Object { $_.Name -notlike 'GO*' }", "powershell")
    assert is_stopped(shop, "gci env: | Where-Object Name -notmatch GO", "powershell")
    assert not is_stopped(shop, "gci env: | Where-Object Name -like GO*", "powershell")


@pytest.mark.skipif(not PWSH, reason="pwsh is not installed")
def test_powershell_prints_the_secret_for_just_these_searches(tmp_path):
    (tmp_path / ".env").write_text(ENV)
    script = "\n".join(f"(& {{ {command} }} | Out-String).Contains('{SECRET}')" for command in POWERSHELL)
    (tmp_path / "searches.ps1").write_text(script)
    starting = [PWSH, "-NoProfile", "-File", "searches.ps1"]
    done = subprocess.run(starting, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert dict(zip(POWERSHELL, done.stdout.split(), strict=True)) == {
        command: str(shows) for command, shows in POWERSHELL.items()
    }
