"""JSON-RPC 2.0, one message a line. Nothing here knows the game."""

import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from typing import Any, BinaryIO

from kofferlift import ParseError
from kofferlift._support.text import hint, quote
from kofferlift.formats._internal import loads

MAX_LINE_BYTES = 1_000_000
MAX_BATCH = 1000

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

Method = Callable[[dict[str, Any]], object]
"""Takes the parameters by name, and returns the result or raises `RpcError`."""

_Response = dict[str, object]


class RpcError(Exception):
    """An error to answer with."""

    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.body = {"code": code, "message": message} | ({} if data is None else {"data": data})


def replies(methods: Mapping[str, Method], source: BinaryIO) -> Iterator[str]:
    """One line of ASCII for each line of `source` that calls for an answer."""
    for line in _lines(source):
        try:
            reply = _answer(methods, _parse(line))
        except RpcError as error:
            reply = _response(None, error=error.body)
        if reply:
            yield json.dumps(reply, separators=(",", ":"))


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """The lines that are not blank, without their ends. One that is too long is cut short."""
    size = MAX_LINE_BYTES + len(b"\r\n")
    while line := source.readline(size):
        rest = line
        while len(rest) == size and not rest.endswith(b"\n"):
            rest = source.readline(size)
        line = line.removesuffix(b"\n").removesuffix(b"\r")
        if len(line) > MAX_LINE_BYTES or line.strip():
            yield line


def _parse(line: bytes) -> object:
    if len(line) > MAX_LINE_BYTES:
        raise RpcError(PARSE_ERROR, f"a line may have at most {MAX_LINE_BYTES:,} bytes")
    try:
        return loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RpcError(PARSE_ERROR, f"byte {error.start + 1} is not UTF-8") from None
    except ParseError as error:
        raise RpcError(PARSE_ERROR, error.reason) from None


def _answer(methods: Mapping[str, Method], message: object) -> _Response | list[_Response] | None:
    if not isinstance(message, list):
        return _respond(methods, message)
    if 1 <= len(message) <= MAX_BATCH:
        return [response for request in message if (response := _respond(methods, request))]
    refusal = RpcError(INVALID_REQUEST, f"a batch has 1 to {MAX_BATCH} requests")
    if not message:
        raise refusal
    return [_response(key, error=refusal.body) for key in _waiting(message)]


def _waiting(batch: list[object]) -> list[object]:
    """The ids for which a client waits. All that is owed an error without one shares a null."""
    keys = [_id(request) for request in batch if not _is_notification(request)]
    return [key for key in keys if key is not None] + [None] * (None in keys)


def _respond(methods: Mapping[str, Method], request: Any) -> _Response | None:
    key = _id(request)
    if fault := _fault(request):
        return _response(key, error=RpcError(INVALID_REQUEST, fault).body)
    try:
        response = _response(key, result=_call(methods, request))
    except RpcError as error:
        response = _response(key, error=error.body)
    except Exception as error:
        traceback.print_exc()
        response = _response(key, error=RpcError(INTERNAL_ERROR, quote(error)).body)
    return None if _is_notification(request) else response


def _is_notification(request: Any) -> bool:
    return not _fault(request) and "id" not in request


def _id(request: object) -> object:
    key = request.get("id") if isinstance(request, dict) else None
    return key if _is_id(key) else None


def _is_id(value: object) -> bool:
    return value is None or type(value) in (str, int, float)


def _fault(request: object) -> str | None:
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
        raise RpcError(INVALID_PARAMS, "parameters go by name, in an object")
    return methods[name](params)


def _response(key: object, **outcome: object) -> _Response:
    return {"jsonrpc": "2.0", "id": key, **outcome}
