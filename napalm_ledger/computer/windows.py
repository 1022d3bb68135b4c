"""A Windows shortcut, written by the system's own IShellLinkW."""

import ctypes
import sys
from pathlib import Path
from uuid import UUID

_SHELL_LINK, _I_SHELL_LINK, _I_PERSIST_FILE = (
    UUID(f"{start}-0000-0000-c000-000000000046").bytes_le
    for start in ("00021401", "000214f9", "0000010b")
)
# Each method's place in its interface.
_QUERY_INTERFACE, _SAVE, _SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 0, 6, 11, 17, 20


def write_link(link: Path, program: str, arguments: str, icon: Path) -> None:
    if sys.platform == "win32":

        def call(target: ctypes.c_void_p, method: int, *values: object) -> None:
            methods = ctypes.cast(target, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
            prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(values)))
            prototype(methods[method])(target, *values)

        shortcut, file, com = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.oledll.ole32
        com.CoInitialize(None)
        com.CoCreateInstance(_SHELL_LINK, None, 1, _I_SHELL_LINK, ctypes.byref(shortcut))
        call(shortcut, _SET_PATH, program)
        call(shortcut, _SET_ARGUMENTS, arguments)
        call(shortcut, _SET_ICON_LOCATION, str(icon), 0)
        call(shortcut, _QUERY_INTERFACE, _I_PERSIST_FILE, ctypes.byref(file))
        call(file, _SAVE, str(link), 1)
