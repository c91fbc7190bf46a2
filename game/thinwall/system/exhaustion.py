"""Telling a machine that has run out of something from a fault of the program."""

import errno

# What the machine can run out of, wherever that happens: in printing, or in starting a process.
_EXHAUSTED = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EMFILE, errno.EAGAIN
_BYTES_TO_SPARE = 64 << 20


def is_lack_of_resources(error: OSError) -> bool:
    """Tell whether an error means a full disk, or no more memory, files or processes."""
    return error.errno in _EXHAUSTED


def is_lack_of_memory(error: Exception) -> bool:
    """Tell whether memory has run out. Call this while `error` still holds what took it.

    The error's type does not tell. Python 3.11 raises SystemError when it has no room for a call,
    a library that cannot be loaded raises ImportError, and a thread raises RuntimeError.
    """
    if isinstance(error, MemoryError):
        return True
    try:
        bytes(_BYTES_TO_SPARE)
    except MemoryError:
        return True
    return False
