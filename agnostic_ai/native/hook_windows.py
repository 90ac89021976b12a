"""Calls of this program for the shells of Windows, and command lines that serve such a shell and sh at once.

Outputs are committed, so they are the same on every system. Most harnesses have one `command` for all of them.
"""

from __future__ import annotations

from collections.abc import Sequence

# The backslash escapes a quote only for sh, so sh sees the Windows code as one quoted word that `set` ignores.
# PowerShell sees the sh code as a comment. Its `set` keeps a payload that is piped into the line, and the sh function
# at the end takes one that is appended as a here-document. Cursor delivers its payloads in those two ways.
_POWERSHELL = ("set payload\\''; ", "; <#'; hook() { ", "; }; set '#>'\\'; hook")
_CMD = ("set payload\\'' 2>nul & ", " & rem '; ", "")
_LINES = {"powershell": _POWERSHELL, "piped powershell": _POWERSHELL, "cmd": _CMD}
# Gemini pastes the value over each `$HOME` in its settings, so the home is spelled `~`.
_IS_INSTALLED = (
    "$env:PATH += [IO.Path]::PathSeparator + (Join-Path (Convert-Path ~) .local/bin); "
    "if (Get-Command agnostic-ai -ErrorAction SilentlyContinue)"
)
# Both cmd and PowerShell can start this line. The late expansion of `!PATH!` keeps a `&` in it harmless.
_CMD_IN_QUOTES = r'cmd /d /v:on /c "set PATH=!PATH!;!USERPROFILE!\.local\bin& where /q agnostic-ai && {call} || exit 0"'
# Exit status 2 is a refusal, and is passed on. Any other failure must not block the user.
_CMD_IN_LINE = (
    r'set "PATH=%PATH%;%USERPROFILE%\.local\bin" & where /q agnostic-ai && {call}'
    " & (if errorlevel 2 if not errorlevel 3 exit 2) & exit 0"
)


def shares_line(shell: str) -> bool:
    """Whether a command for this Windows shell can share a line with the command for sh."""
    return shell in _LINES


def has_windows_half(text: str) -> bool:
    """Whether the text holds a line that `for_both` wrote."""
    return "set payload" in text


def windows_field(call: str, shell: str, otherwise: str = "") -> str:
    """The call for a field that only Windows reads. PowerShell runs `otherwise` where the program is absent."""
    if shell == "cmd":
        return _CMD_IN_QUOTES.format(call=call)
    if shell != "powershell":
        return call
    if otherwise:
        return f"{_IS_INSTALLED} {{ {call} }} else {{\n{otherwise}\n}}"
    return f"{_IS_INSTALLED} {{ {call} }}"


def for_both(call: str, shell: str, posix: str) -> str:
    """One line that makes the call in the Windows shell, and runs the POSIX command in sh."""
    start, middle, end = _LINES[shell]
    if shell == "cmd":
        return f"{start}{_CMD_IN_LINE.format(call=call)}{middle}{posix}"
    if shell == "piped powershell":
        call = f"${{payload\\}} | {call}"
    # The user's text is in single quotes here, and must not end PowerShell's comment.
    hidden = posix.replace("#>", "#''>")
    return f"{start}{_IS_INSTALLED} {{ {call}; exit $LASTEXITCODE }}; exit 0{middle}{hidden}{end}"


def posix_part(command: str) -> str:
    """`for_both` backwards. Any other command comes back as it is."""
    for start, middle, end in _LINES.values():
        if command.startswith(start) and middle in command and command.endswith(end):
            return command.partition(middle)[2].removesuffix(end)
    return command


def with_first_step(command: str, posix: str, stop_variables: Sequence[str]) -> str:
    """Put `posix` before the command for sh. A PowerShell half stops if one of the variables is set."""
    start, middle, _ = _POWERSHELL
    if not command.startswith(start):
        return posix + command
    condition = " -or ".join(f"$env:{name}" for name in stop_variables)
    return command.replace(middle, middle + posix, 1).replace(start, f"{start}if ({condition}) {{ exit 0 }}; ", 1)
