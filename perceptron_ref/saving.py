"""Writing a file whole or not at all. Every write in the package comes through here."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

HAS_FULL_OS = hasattr(os, "replace")  # MicroPython's has no links, permissions or fsync


def write_whole(path: "str | PathLike[str]", text: str) -> None:
    """Write a draft beside the file, then rename it. A failure leaves the old file as it was."""
    content = (text + "\n").encode()
    target = os.path.realpath(path) if HAS_FULL_OS else str(path)
    if HAS_FULL_OS and os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:  # a pipe or a device must not be replaced
            file.write(content)
        return

    check_writable(path)
    draft, is_whole = target + ".draft", False
    if HAS_FULL_OS:
        draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.draft")
    elif _exists(draft) and not _exists(target):  # on FAT, a rename first deletes the old file
        os.rename(draft, target)
    try:
        with open(draft, "wb") as file:
            if HAS_FULL_OS and os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            file.write(content)
            if HAS_FULL_OS:
                file.flush()
                os.fsync(file.fileno())
        is_whole = True
        (os.replace if HAS_FULL_OS else os.rename)(draft, target)
    except BaseException as error:
        is_only_copy = is_whole and not HAS_FULL_OS and not _exists(target)
        if _exists(draft) and not is_only_copy:
            os.remove(draft)
        if HAS_FULL_OS and isinstance(error, OSError):
            error.filename = os.fspath(path)
        raise


def check_writable(path: "str | PathLike[str]") -> None:
    """A rename would replace even a read-only file."""
    is_there = HAS_FULL_OS and os.path.exists(path)
    if is_there and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise PermissionError(13, "is read-only, so it will not be replaced", os.fspath(path))


def _exists(path: str) -> bool:
    try:
        return bool(os.stat(path))
    except OSError:
        return False
