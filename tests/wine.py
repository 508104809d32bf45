"""What Wine cannot run, though Windows can."""

import ctypes
import sys

import pytest

needs_a_process_pool = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="under Wine, even a bare ProcessPoolExecutor often hangs",
)
