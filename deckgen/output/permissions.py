"""A new file takes the permissions of the one whose place it takes: a private key stays private."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def copy_permissions(old: Path, new: Path) -> None:
    """As far as the disk and the user's rights allow: a memory stick has no permissions at all."""
    if sys.platform == "win32":
        _copy_windows_list(old, new)
    else:
        with suppress(OSError):
            status = old.stat()
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    with suppress(OSError):
        shutil.copymode(old, new)
    if sys.platform == "linux":
        with suppress(OSError):
            access_list = "system.posix_acl_access"
            os.setxattr(new, access_list, os.getxattr(old, access_list))


if sys.platform == "win32":

    def _copy_windows_list(old: Path, new: Path) -> None:
        import ctypes

        security, who_may = ctypes.windll.advapi32, 4  # DACL_SECURITY_INFORMATION
        found, needed = ctypes.create_string_buffer(1 << 17), ctypes.c_ulong()
        if security.GetFileSecurityW(str(old), who_may, found, len(found), ctypes.byref(needed)):
            security.SetFileSecurityW(str(new), who_may, found)
