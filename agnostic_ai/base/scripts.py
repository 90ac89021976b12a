"""What a POSIX system needs to start a script: LF line ends and the executable bit."""

from __future__ import annotations


def is_posix_script(name: str, data: bytes) -> bool:
    if not data.startswith(b"#!") and not name.endswith((".sh", ".bash", ".zsh")):
        return False
    return not name.endswith((".ps1", ".cmd", ".bat")) and b"\0" not in data


def with_script_line_ends(name: str, data: bytes) -> bytes:
    """The content with LF line ends if it is such a script, and else as it is."""
    if b"\r\n" in data and is_posix_script(name, data):
        return data.replace(b"\r\n", b"\n")
    return data


def with_executable_bit(mode: int, is_executable: bool) -> int:
    """Whoever may read an executable file may run it."""
    plain = mode & 0o666
    if is_executable:
        return plain | (plain & 0o444) >> 2
    return plain
