"""The two Windows files that a shortcut needs: the link, and its icon."""

import ctypes
import struct
import sys
from pathlib import Path
from uuid import UUID

_SHELL_LINK_CLASS = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_SHELL_LINK_INTERFACE = UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_PERSIST_FILE_INTERFACE = UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_IN_PROCESS_SERVER = 1

# Each method's index in the table of its COM interface.
_QUERY_INTERFACE = 0
_SAVE = 6
_SET_ARGUMENTS = 11
_SET_ICON_LOCATION = 17
_SET_PATH = 20


def png_to_ico(png: bytes, pixels: int) -> bytes:
    """Wrap a square PNG in the headers of an icon file."""
    # Reserved, the type "icon", and the number of images.
    file_header = struct.pack("<3H", 0, 1, 1)
    # Width, height, no palette, reserved, one plane, 32 bits a pixel, and the image's length.
    image_header = struct.pack("<4B2HI", pixels, pixels, 0, 0, 1, 32, len(png))
    image_offset = len(file_header) + len(image_header) + struct.calcsize("<I")
    return file_header + image_header + struct.pack("<I", image_offset) + png


def write_link(link: Path, program: str, arguments: str, icon: Path) -> None:
    """Write a `.lnk` file through the system's own IShellLinkW."""
    if sys.platform == "win32":  # Only there does ctypes have what this uses.
        ole32 = ctypes.oledll.ole32
        ole32.CoInitialize(None)
        shell_link = ctypes.c_void_p()
        ole32.CoCreateInstance(
            _SHELL_LINK_CLASS,
            None,
            _IN_PROCESS_SERVER,
            _SHELL_LINK_INTERFACE,
            ctypes.byref(shell_link),
        )
        _call_method(shell_link, _SET_PATH, program)
        _call_method(shell_link, _SET_ARGUMENTS, arguments)
        _call_method(shell_link, _SET_ICON_LOCATION, str(icon), 0)

        link_file = ctypes.c_void_p()
        _call_method(shell_link, _QUERY_INTERFACE, _PERSIST_FILE_INTERFACE, ctypes.byref(link_file))
        _call_method(link_file, _SAVE, str(link), 1)


def _call_method(com_object: ctypes.c_void_p, method_index: int, *arguments: object) -> None:
    """Call a method of a COM object, which starts with a pointer to its table of methods."""
    if sys.platform == "win32":
        pointer_to_table = ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p))
        method_table = ctypes.cast(com_object, pointer_to_table).contents
        argument_types = [ctypes.c_void_p] * (1 + len(arguments))  # The object comes first.
        prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *argument_types)
        method = prototype(method_table[method_index])
        method(com_object, *arguments)
