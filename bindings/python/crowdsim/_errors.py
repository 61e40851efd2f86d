"""Each is a CrowdError, and also the built-in exception that Python would raise in its place."""

from ._enums import Status


class CrowdError(Exception):
    pass


class ArgumentError(CrowdError, ValueError):
    """A value out of range, or an unknown name."""


class StaleIdError(CrowdError, LookupError):
    """The id names nothing that exists now."""


class FullError(CrowdError):
    """One of the world's capacities is too small."""


class OutOfMemoryError(CrowdError, MemoryError):
    pass


class FormatError(CrowdError, ValueError):
    """A malformed scenario, model, map, tree, snapshot or journal."""


class FileError(CrowdError, OSError):
    """A file could not be read."""


class BusyError(CrowdError, RuntimeError):
    """The world was called from one of its own callbacks."""


class UnsupportedError(CrowdError):
    """This processor or this build cannot do it."""


class ClosedError(CrowdError, ValueError):
    """The world has been closed."""


_BY_STATUS: dict[int, type[CrowdError]] = {
    Status.ERROR_ARGUMENT: ArgumentError,
    Status.ERROR_STALE_ID: StaleIdError,
    Status.ERROR_FULL: FullError,
    Status.ERROR_MEMORY: OutOfMemoryError,
    Status.ERROR_FORMAT: FormatError,
    Status.ERROR_FILE: FileError,
    Status.ERROR_BUSY: BusyError,
    Status.ERROR_UNSUPPORTED: UnsupportedError,
}


def error_for(status: int, message: bytes) -> CrowdError:
    return _BY_STATUS.get(status, CrowdError)(message.decode(errors="replace"))
