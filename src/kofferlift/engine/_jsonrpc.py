"""JSON-RPC 2.0, one message a line. This module knows nothing about the game."""

import json
import math
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from kofferlift import ParseError
from kofferlift._support.checks import MAX_DIGITS
from kofferlift._support.text import hint, quote
from kofferlift.formats._internal import check_depth, loads

MAX_LINE_BYTES = 1_000_000
MAX_BATCH = 1000

_MAX_WITH_ENDING = MAX_LINE_BYTES + len(b"\r\n")

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

Method = Callable[[dict[str, Any]], object]
"""A function from a request's parameters to its result. It may raise `RpcError`."""

_Response = dict[str, object]
_Reply = _Response | list[_Response] | None


class RpcError(Exception):
    """An error for the client. `body` is the `error` member of the response."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.body = {"code": code, "message": message} | ({} if data is None else {"data": data})


def reply_to(methods: Mapping[str, Method], line: str | bytes) -> str | None:
    """Return the reply to one line, as one line of ASCII, or `None` if no reply is due."""
    reply: _Reply
    try:
        text = _decode(line)
        reply = None if text is None else _answer_text(methods, text)
    except RpcError as error:
        reply = _response(None, error=error.body)
    return json.dumps(reply, separators=(",", ":")) if reply else None


def replies(methods: Mapping[str, Method], source: BinaryIO) -> Iterator[str]:
    """Yield the reply to each line of `source` that calls for one."""
    for line in read_lines(source):
        if reply := reply_to(methods, line):
            yield reply


def read_lines(source: BinaryIO) -> Iterator[bytes]:
    """Yield the lines of `source` in bounded memory.

    A line over the limit is cut short. It stays over the limit, so `reply_to` still refuses it.
    """
    while line := source.readline(_MAX_WITH_ENDING):
        rest = line
        while len(rest) == _MAX_WITH_ENDING and not rest.endswith(b"\n"):
            rest = source.readline(_MAX_WITH_ENDING)
        yield line


def _decode(line: str | bytes) -> str | None:
    """Return a line's text without its ending, or `None` if the line is blank."""
    line = line[: _MAX_WITH_ENDING + 1]  # This much is enough to show that a line is too long.
    # Text takes the same path as bytes, so that both have the same limit and the same errors.
    data = line.encode(errors="surrogatepass") if isinstance(line, str) else line
    data = data.removesuffix(b"\n").removesuffix(b"\r")
    if len(data) > MAX_LINE_BYTES:
        raise RpcError(PARSE_ERROR, f"a line may have at most {MAX_LINE_BYTES:,} bytes")
    try:
        return data.decode("utf-8-sig") if data.strip() else None
    except UnicodeDecodeError as error:
        raise RpcError(PARSE_ERROR, f"byte {error.start + 1} is not UTF-8") from None


def _answer_text(methods: Mapping[str, Method], text: str) -> _Reply:
    try:
        message = loads(text)
    except ParseError as error:
        reason = error.reason
    else:
        return _answer(methods, message)
    # `loads` also refuses repeated keys and huge numbers. Such a line is still valid JSON, so its
    # sender expects an answer with the request's id.
    try:
        return _refuse_all(_parse_for_ids(text), reason)
    except ValueError:
        raise RpcError(PARSE_ERROR, reason) from None


def _parse_for_ids(text: str) -> object:
    """Parse JSON leniently: the value of a repeated key, and a huge integer, become `None`."""

    def members(pairs: list[tuple[str, object]]) -> dict[str, object]:
        counts = Counter(key for key, _ in pairs)
        return {key: value if counts[key] == 1 else None for key, value in pairs}

    def integer(digits: str) -> int | None:
        return int(digits) if len(digits.removeprefix("-")) <= MAX_DIGITS else None

    check_depth(text)
    # `loads` refuses `NaN` and `Infinity`, which Python accepts although they are not JSON.
    return json.loads(text, object_pairs_hook=members, parse_int=integer, parse_constant=loads)


def _answer(methods: Mapping[str, Method], message: object) -> _Reply:
    if not isinstance(message, list):
        return _respond(methods, message)
    if 1 <= len(message) <= MAX_BATCH:
        return [response for request in message if (response := _respond(methods, request))]
    return _refuse_all(message, f"a batch must have 1 to {MAX_BATCH} requests")


def _refuse_all(message: object, reason: str) -> _Reply:
    """Refuse a request or a whole batch, with an error for each id that the client waits for."""
    error = RpcError(INVALID_REQUEST, reason).body
    if not isinstance(message, list) or not message:
        return _response(_id(message), error=error)
    ids = [_id(request) for request in message if not _is_notification(request)]
    # The items without a usable id share one error, or a short line could cause a huge reply.
    answered = [key for key in ids if key is not None] + [None] * (None in ids)
    return [_response(key, error=error) for key in answered]


def _respond(methods: Mapping[str, Method], request: Any) -> _Response | None:
    key = _id(request)
    if reason := _why_invalid(request):
        return _response(key, error=RpcError(INVALID_REQUEST, reason).body)
    try:
        response = _response(key, result=_call(methods, request))
    except RpcError as error:
        response = _response(key, error=error.body)
    except Exception as error:
        traceback.print_exc()
        response = _response(key, error=RpcError(INTERNAL_ERROR, quote(error)).body)
    return None if _is_notification(request) else response


def _is_notification(request: Any) -> bool:
    return not _why_invalid(request) and "id" not in request


def _id(request: object) -> object:
    """Return the id to answer with, which is `None` if the request has no usable id."""
    key = request.get("id") if isinstance(request, dict) else None
    return key if _is_id(key) else None


def _is_id(value: object) -> bool:
    if type(value) is float:
        return math.isfinite(value)  # `1e999` parses as infinity, which JSON cannot write.
    return value is None or type(value) in (str, int)


def _why_invalid(request: object) -> str | None:
    if not isinstance(request, dict):
        return "a request must be an object"
    if request.get("jsonrpc") != "2.0":
        return '"jsonrpc" must be "2.0"'
    if not isinstance(request.get("method"), str):
        return '"method" must be a string'
    if not isinstance(request.get("params", {}), dict | list):
        return '"params" must be an object'
    if not _is_id(request.get("id")):
        return '"id" must be a string, a number or null'
    return None


def _call(methods: Mapping[str, Method], request: dict[str, Any]) -> object:
    name = request["method"]
    if name not in methods:
        raise RpcError(METHOD_NOT_FOUND, f"unknown method {quote(name)}; {hint(name, methods)}")
    params = request.get("params") or {}  # Some clients send [] for no parameters.
    if isinstance(params, list):
        raise RpcError(INVALID_PARAMS, "give the parameters by name, in an object")
    return methods[name](params)


def _response(key: object, **outcome: object) -> _Response:
    return {"jsonrpc": "2.0", "id": key, **outcome}
