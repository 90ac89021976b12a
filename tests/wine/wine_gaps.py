"""Every Python under Wine starts with this module, which covers two calls that Wine 8 lacks."""

import _winapi
import errno
import os

PRIVILEGE_NOT_HELD = 1314


def refuse_link(source, target, *arguments, **options):
    """Wine reports success and makes no link. Windows refuses like this unless Developer Mode is on."""
    raise OSError(errno.EINVAL, "A required privilege is not held by the client", os.fspath(target), PRIVILEGE_NOT_HELD)


os.symlink = refuse_link
# Without this function, shutil copies a file by reading and writing it.
del _winapi.CopyFile2
