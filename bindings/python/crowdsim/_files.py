"""Reading users' text files, and writing files whole or not at all."""

import codecs
import errno
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from typing import BinaryIO

from ._errors import ArgumentError, FileError, FormatError

PathLike = str | os.PathLike[str]

MOST_TEXT_BYTES = 64 << 20  # as in the C library
DRAFT = ".crowdsim-"
OPEN_FILES = Path("/proc/self/fd")


def read_bytes(path: PathLike, most: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > most:
        raise FormatError(f"{path} is larger than {most >> 20} MiB")
    return data


def read_text(path: PathLike) -> str:
    """UTF-8, or UTF-16 with a byte-order mark, as the C library reads them."""
    data = read_bytes(path, MOST_TEXT_BYTES)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(f"{path}:{line}: this is not UTF-8; save the file as that") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"cannot make the folder {folder}: {error.strerror}") from error


def is_same_file(one: PathLike, other: PathLike) -> bool:
    """By any name: through links, or in another case where the file system ignores that."""
    try:
        return Path(one).samefile(other)
    except (OSError, ValueError):
        return False


def protect(inputs: Iterable[PathLike], outputs: Iterable[PathLike]) -> None:
    for output, source in product(outputs, inputs):
        if is_same_file(output, source) and Path(source).is_file():
            raise ArgumentError(
                f"writing {output} would replace {source}, which is read; name another file"
            )


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """The error of a failed write names no file, or else a draft that the user never saw."""
    try:
        yield
    except OSError as error:
        names = f"{error.filename}{error.filename2}"
        if error.errno is None or (error.filename and DRAFT not in names):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _open_nameless(folder: Path) -> BinaryIO | None:
    """Linux has files that get a name only when they are whole, so no signal leaves one behind."""
    if sys.platform == "linux" and OPEN_FILES.is_dir():
        with suppress(OSError):  # not every file system does
            return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return None


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well."""
    if Path(path).exists() and not Path(path).is_file():
        with blaming(path), Path(path).open("wb") as device:
            yield device
        return
    target = Path(path).resolve()
    draft = target.with_name(DRAFT + secrets.token_hex(6))
    # Renaming would replace even a file that its owner has made read-only.
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    with blaming(path):
        try:
            nameless = _open_nameless(target.parent)
            with nameless or draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())  # some file systems find that they are full only now
                if nameless:
                    # Only when it is given a descriptor does os.link follow a symbolic link.
                    os.link(OPEN_FILES / str(file.fileno()), draft, src_dir_fd=file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def replace_together(contents: Mapping[Path, bytes]) -> None:
    """None takes the place of an old file until all have been written."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            file = drafts.enter_context(replacing(path))
            file.write(content)
            file.flush()
