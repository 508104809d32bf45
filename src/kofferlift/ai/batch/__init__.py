"""Play many games at once, in code that Numba compiles. This package needs the extra `batch`.

`Batch` steps many games side by side, for search and for machine learning. `playouts` plays one
position to its end many times, with random moves. Each feature takes a few seconds to compile when
you first use it. Later runs of your program load it from a cache.
"""

from kofferlift._support.extras import needs_extra

with needs_extra("batch", "kofferlift.ai.batch"):
    from kofferlift.ai.batch._afterstates import Afterstates
    from kofferlift.ai.batch._batch import Batch
    from kofferlift.ai.batch._playouts import playouts

__all__ = ["Afterstates", "Batch", "playouts"]
