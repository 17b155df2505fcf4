"""When a file last changed in any way. On Windows `st_ctime` is when it was made, so we ask the file system."""

import ctypes
import sys

assert sys.platform == "win32"

_READ_ATTRIBUTES, _SHARE_ALL, _OPEN_EXISTING = 0x80, 7, 3  # this neither waits for another program nor holds it up
_BASIC_INFO, _CHANGE_TIME = 0, 3  # FILE_BASIC_INFO is four times and the attributes
_EPOCH = 116_444_736_000_000_000  # 1970, in the 100 ns since 1601
_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateFileW.restype = ctypes.c_ssize_t


def change_time_ns(path: str) -> int:
    """0 where the file system keeps none, as FAT does not."""
    opened = _kernel.CreateFileW(path, _READ_ATTRIBUTES, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
    if opened == -1:
        return 0
    handle, info = ctypes.c_void_p(opened), (ctypes.c_int64 * 5)()
    _kernel.GetFileInformationByHandleEx(handle, _BASIC_INFO, info, ctypes.sizeof(info))
    _kernel.CloseHandle(handle)
    return max(int(info[_CHANGE_TIME]) - _EPOCH, 0) * 100
