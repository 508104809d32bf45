"""The game as a JSON-RPC 2.0 service, for programs in any language.

The command `kofferlift engine` serves this protocol on standard input and output. Call `handle`
to serve it in another way, such as over a WebSocket or in a web page under Pyodide.
"""

from kofferlift._support.checks import wrong_type
from kofferlift.engine import _jsonrpc, _methods

__all__ = ["handle"]


def handle(line: str | bytes) -> str | None:
    """Answer one line of the engine's protocol.

    The engine remembers nothing between calls. A bad request never raises an exception. It gets
    a reply that holds a JSON-RPC error.

    Some methods of the protocol run a whole match, such as `match_new` and `match_play`. Their
    result has the keys `match` and `screen`. The text under `match` holds the secret seed of the
    dice. Keep that text on your server, and send only the `screen` to the players.

    Args:
        line: One JSON-RPC request, or a batch of requests, as text or as UTF-8 bytes. It may have
            up to 1,000,000 bytes, not counting a line ending.

    Returns:
        The reply as one line of JSON, in ASCII and without a line ending. The result is `None` if
        no reply is due, because the line is blank or holds only notifications.

    Raises:
        TypeError: `line` is neither text nor bytes.

    Examples:
        >>> import json
        >>> from kofferlift.engine import handle
        >>> reply = handle('{"jsonrpc": "2.0", "id": 1, "method": "new_game"}')
        >>> json.loads(reply)["result"]["to_move"]
        'blue'
    """
    if not isinstance(line, str | bytes | bytearray):
        raise wrong_type(line, "line", "str or bytes", "pass the request as JSON text")
    return _jsonrpc.reply_to(_methods.METHODS, line)
