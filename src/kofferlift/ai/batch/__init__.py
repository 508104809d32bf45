"""Many games at once, compiled with Numba. Needs the extra `batch`.

`playouts` plays a position out at random, and `Batch` steps games side by side, for search
and learning. What is first used compiles for a few seconds, and later processes load it from
a cache.
"""

from kofferlift._support.extras import needs_extra

with needs_extra("batch", "kofferlift.ai.batch"):
    from kofferlift.ai.batch._afterstates import Afterstates
    from kofferlift.ai.batch._batch import Batch
    from kofferlift.ai.batch._playouts import playouts

__all__ = ["Afterstates", "Batch", "playouts"]
