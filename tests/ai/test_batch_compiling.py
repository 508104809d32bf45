"""What is compiled, and Numba's cache."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numba
import pytest

import kofferlift
from kofferlift.ai.batch import Batch
from kofferlift.ai.batch._kernels import kernel


def printed(program, env):
    return subprocess.check_output([sys.executable, "-c", program], env=env, text=True).split()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def new_kernel():
    """The same kernel each time, as a new process would meet it."""

    @kernel
    def double(number):
        return 2 * number

    return double


def is_loaded(compiled):
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-40], lambda data: bytes(len(data))]
)
def test_a_damaged_cache_is_compiled_again_and_mended(cache, suffix, damage):
    assert [is_loaded(new_kernel()) for _ in range(2)] == [False, True]
    [file] = cache.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [is_loaded(new_kernel()) for _ in range(2)] == [False, True]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cache_file_that_can_be_neither_read_nor_written_is_done_without(cache, suffix):
    is_loaded(new_kernel())
    [file] = cache.rglob(f"*.{suffix}")
    file.unlink()
    file.mkdir()  # Unlike a permission, this stops root too.
    assert [is_loaded(new_kernel()) for _ in range(2)] == [False, False]


def test_a_cache_folder_that_went_away_is_done_without(cache):
    compiled = new_kernel()
    shutil.rmtree(cache)
    cache.touch()
    assert not is_loaded(compiled)


@pytest.mark.skipif(sys.platform != "linux", reason="sets the user's cache folder as on Linux")
def test_a_package_that_cannot_be_written_to_uses_the_users_cache_or_none(tmp_path):
    package = tmp_path / "site" / "kofferlift"
    shutil.copytree(
        Path(kofferlift.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    (blocked := package / "ai" / "batch" / "__pycache__").touch()
    program = (
        "import numpy as np; from kofferlift.ai.batch._afterstates import _count_rows as count;"
        "print(count(np.array([7]), np.array([0, 0])), len(count.stats.cache_hits))"
    )
    homes = tmp_path, tmp_path, blocked
    envs = [{"PYTHONPATH": str(package.parent), "HOME": str(home)} for home in homes]
    assert [printed(program, env) for env in envs] == [["3", "0"], ["3", "1"], ["3", "0"]]


@pytest.mark.parametrize("name", ["app.pyz", "app.zipapp", "app.zip"])
def test_the_engine_runs_from_an_archive_of_any_name(tmp_path, name):
    source = Path(kofferlift.__file__).parent
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        for path in source.rglob("*.py"):
            archive.write(path, path.relative_to(source.parent))
    program = (
        "import numpy as np; from kofferlift.ai.batch import _afterstates as module;"
        f"print(module._count_rows(np.array([7]), np.array([0, 0])), {name!r} in module.__file__)"
    )
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    env = os.environ | home | {"PYTHONPATH": str(tmp_path / name)}
    assert printed(program, env) == ["3", "True"]


def test_only_what_a_program_uses_is_compiled_or_loaded():
    Batch(1)  # So that the other process finds it in the cache.
    program = """
import gc, numba
from kofferlift.ai.batch import Batch
def kernels():
    found = (k for k in gc.get_objects() if type(k) is numba.core.registry.CPUDispatcher)
    ours = (k for k in found if k.signatures and k.targetoptions.get("nogil"))
    return sorted(kernel.__name__ for kernel in ours)
print(len(kernels()))
Batch(1)
print(*kernels())
"""
    assert printed(program, os.environ) == ["0", "seed_games", "step_games"]


def test_rows_are_the_same_on_a_processor_without_this_ones_instructions():
    program = """
import numba, numpy as np, kofferlift as kl
from kofferlift.ai import observe
from kofferlift.ai.batch._game import pack
from kofferlift.ai.batch._bits import lowest_member, set_size
from kofferlift.ai.batch._encoding import write_observation
@numba.njit
def write(games, seat, example, row, members):
    write_observation(games[0], seat, example, row)
    return lowest_member(members), set_size(members)
for players in (2, 3, 4):
    state = kl.position(kl.Rules(players=players), floors={4: "BBR"}, lift=4, cargo="R", pips=5)
    for seat in range(players):
        row = np.empty(112, np.int8)
        found = write(pack(state), seat, observe(kl.new_game(state.rules), 0), row, 13 << 40)
        print(found == (40, 3) and np.array_equal(row, observe(state, seat)))
"""
    assert printed(program, os.environ | {"NUMBA_CPU_NAME": "generic"}) == ["True"] * 9
