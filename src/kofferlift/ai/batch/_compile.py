"""How the kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

_Function = TypeVar("_Function", bound=Callable[..., Any])

_numba: Any = numba
_FunctionCache: Any = caching.FunctionCache
if _numba.config.DISABLE_JIT:  # Interpreted, the packed integers would overflow.
    raise ImportError("kofferlift.ai.batch runs only compiled: unset NUMBA_DISABLE_JIT")

CORES: int = _numba.config.NUMBA_NUM_THREADS
"""The cores that this process may use, unless the environment variable of that name is set."""

# The kernels allocate nothing and never divide, so they do without Numba's reference counts and
# its division checks.
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _digest_of_sources() -> str:
    """A digest of this package, and of the one above, since parts of that are compiled in."""
    ai = files("kofferlift.ai")
    sources = sorted([*ai.iterdir(), *(ai / "batch").iterdir()], key=str)
    texts = (source.read_bytes() for source in sources if source.name.endswith(".py"))
    return hashlib.sha256(b"".join(texts)).hexdigest()[:16]


_DIGEST = _digest_of_sources()


class _ForgivingCache(_FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a damaged file or a full disk only costs the time to compile."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()  # An empty index, so that saving mends the cache.
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):  # Saving reads the index, which may have stayed damaged.
            super().save_overload(signature, compiled)


def inline(function: _Function) -> _Function:
    """Compile a part of a kernel. It is merged into its callers, and Python cannot call it."""
    compiler = _numba.njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)
    return cast(_Function, compiler(function))


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk."""
    # Numba notices a change only in the function's own file, but it files the cache by name.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = _numba.njit(nogil=True, **_LEAN)(function)
    with suppress(RuntimeError, OSError):  # With no writable folder, each process compiles.
        compiled._cache = _ForgivingCache(function)  # What `cache=True` does, with our class.
    return cast(_Function, compiled)
