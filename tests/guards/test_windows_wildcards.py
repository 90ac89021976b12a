"""In PowerShell and cmd, a wildcard or a listing reaches an env file. It is stopped if a secret would be printed."""

import shutil
import subprocess

import pytest

PWSH = shutil.which("pwsh")
SHOP, MAIL = "a8f7Hd93kLs02mZx71Qp", "Zq81mXw47TnB90cLr25e"
FILES = {
    ".env": f"PORT=3000\nSHOP_API_KEY={SHOP}\n",
    "apps/api/.env.local": f"MAIL_TOKEN={MAIL}\n",
    "apps/api/mail.ts": "send(process.env.MAIL_TOKEN)\n",
    "src/shop.ts": "open(process.env.SHOP_API_KEY, PORT)\n",
}

POWERSHELL = {
    "Get-ChildItem -Recurse | Select-String SHOP_": True,
    "Get-ChildItem -Recurse -File | Select-String -Pattern 'mail_'": True,
    "gci apps -r | sls MAIL_": True,
    "gci | sls SHOP_": True,
    "gci -File -Depth 2 | sls MAIL_": True,
    "gci -Recurse -Include *.ts, *.local | sls MAIL_": True,
    "gci -Recurse -Exclude *.ts | sls MAIL_": True,
    "gci -Recurse | Sort-Object Length | sls MAIL_": True,
    "gci -Recurse | ? { !$_.PSIsContainer } | sls MAIL_": True,
    "gci -Recurse | ? { $_.FullName -notmatch '\\\\node_modules\\\\' } | sls MAIL_": True,
    "gci -r | ? { $_.FullName -notlike '*dist*' -and $_.FullName -notmatch 'vendor' } | sls MAIL_": True,
    "gci -Recurse -File | % { sls MAIL_ $_ }": True,
    "gci -Recurse -File | % { sls -Pattern MAIL_ -Path $_.FullName }": True,
    "$files = gci -Recurse -File; $files | sls MAIL_": True,
    "foreach ($file in gci -File) { Get-Content $file.FullName }": True,
    "gci apps -Recurse -File | Get-Content": True,
    "gci -Recurse | sls SHOP_ | Select-Object -First 20": True,
    "gci -Recurse | sls PORT -Context 0,1": True,
    "gci -Recurse | sls SHOP_ -Exclude .env": True,
    "Get-Content apps/api/*": True,
    "Get-Content apps/api/* -TotalCount 5": True,
    "gci -File | Get-Content -First 5": True,
    "gci -File | Get-Content -First 1": False,
    "gci -Recurse | sls PORT": False,
    "gci -Recurse | sls OTHER_API_KEY": False,
    "gci src -Recurse | sls SHOP_": False,
    "gci | sls MAIL_": False,
    "gci -File -Depth 1 | sls MAIL_": False,
    "gci -Recurse -Include *.ts | sls SHOP_": False,
    "gci -Recurse -Filter *.ts | sls SHOP_": False,
    "gci -Recurse -Exclude .env* | sls 'SHOP_|MAIL_'": False,
    "gci -Recurse | sls 'SHOP_|MAIL_' -Exclude *.env*": False,
    "gci -Recurse | sls SHOP_ -Include *.ts": False,
    'gci -Recurse -File | % { gc "$($_.FullName).old" -ErrorAction Ignore }': False,
    "gci -Recurse -Directory | sls SHOP_": False,
    "gci -Recurse | ? { $_.Extension -eq '.ts' } | sls SHOP_": False,
    "gci -Recurse | ? { $_.Extension -eq '.ts' -and $_.FullName -notmatch 'dist' } | sls SHOP_": False,
    "gci -Recurse | ? { $_.FullName -notmatch '\\.env' } | sls 'SHOP_|MAIL_'": False,
    "gci -Recurse -Name | sls shop": False,
    "gci -Recurse | Select-Object -ExpandProperty FullName | sls shop": False,
    "gci -Recurse | % FullName | sls shop": False,
    "gci -Recurse | % { $_.FullName } | sls shop": False,
    "(gci -Recurse).FullName | sls shop": False,
    "gci -Recurse | sls SHOP_ | Select-Object Path, LineNumber": False,
    "gci -Recurse | sls SHOP_ -Quiet": False,
    "gci -Recurse -File | Get-Content | Measure-Object -Line": False,
    "gci -Recurse -File | % { (Get-Content $_).Count }": False,
    "Get-Content apps/api/* -Exclude .env*": False,
    "Get-Content src/*": False,
}
# Select-String has no -Force, so off Windows its wildcard leaves out a name that starts with a dot.
ON_WINDOWS = {
    "Select-String SHOP_ *": True,
    "Select-String -Path .\\*.* -Pattern SHOP_": True,
    "sls MAIL_ apps\\*\\*": True,
    "sls MAIL_ *": False,
    "sls SHOP_ * -Exclude *.env": False,
    "sls SHOP_ *.ts, src\\*": False,
}
CMD = {
    "findstr SHOP_ *": True,
    "findstr /s /i mail_ *.*": True,
    "findstr /spin mail_ apps\\*": True,
    "type apps\\api\\*": True,
    "findstr MAIL_ *": False,
    "findstr /s PORT *": False,
    "findstr /s SHOP_ *.ts": False,
    "findstr /s /m SHOP_ *": False,
    "type src\\*": False,
}


@pytest.fixture
def shop(project):
    project.manifest("claude", "builtins: [guards]")
    for name, text in FILES.items():
        project.write(name, text)
    return project


def is_stopped(project, command, shell):
    return project.run("guard", "test", "--json", "--shell", shell, "--", command, status=None).json["rule"] == "secret"


@pytest.mark.parametrize(("shell", "commands"), [("powershell", POWERSHELL | ON_WINDOWS), ("cmd", CMD)])
def test_a_command_is_stopped_if_it_would_print_a_secret(shop, shell, commands):
    assert {command: is_stopped(shop, command, shell) for command in commands} == commands


def test_the_refusal_names_an_exclusion_that_works_in_powershell(shop):
    done = shop.run("guard", "test", "--shell", "powershell", "gci -Recurse | sls SHOP_", status=1)
    assert "`-Exclude *.env*`" in done.out


@pytest.mark.skipif(not PWSH, reason="pwsh is not installed")
def test_powershell_prints_a_secret_for_just_these_commands(tmp_path):
    folder = tmp_path / "shop"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    as_on_windows = "$PSDefaultParameterValues = @{'Get-ChildItem:Force' = $true; 'Get-Content:Force' = $true}"
    checks = [f"(& {{ {command} }} | Out-String -Width 500) -match '{SHOP}|{MAIL}'" for command in POWERSHELL]
    (tmp_path / "commands.ps1").write_text("\n".join([as_on_windows, *checks]))
    starting = [PWSH, "-NoProfile", "-File", "../commands.ps1"]
    done = subprocess.run(starting, cwd=folder, capture_output=True, text=True, check=True)
    assert dict(zip(POWERSHELL, done.stdout.split(), strict=True)) == {
        command: str(shows) for command, shows in POWERSHELL.items()
    }
