"""The protocol, against the JSON-RPC 2.0 specification."""

import json
import random
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kofferlift import new_game
from kofferlift.engine import handle
from kofferlift.engine._jsonrpc import MAX_BATCH, MAX_LINE_BYTES
from kofferlift.engine._methods import METHODS
from kofferlift.formats import to_dict
from tests.cli.support import COMMAND, started, stream_of

GOOD = b'{"jsonrpc": "2.0", "id": "good", "method": "new_game"}'
NOTIFICATION = {"jsonrpc": "2.0", "method": "new_game"}


@pytest.fixture
def send(command):
    """The replies to some lines. A good request follows them, and must be answered."""

    def run(*lines):
        data = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        status, out, err = command("engine", stdin=b"\n".join([*data, GOOD]))
        assert (status, err) == (0, "")
        assert out.isascii()
        *replies, last = (json.loads(line, parse_constant=pytest.fail) for line in out.splitlines())
        assert outline(last) == ("good", "result")
        return replies

    return run


def outline(reply):
    """A reply's id and its error code, once its shape is checked."""
    if isinstance(reply, list):
        return [outline(response) for response in reply]
    assert reply["jsonrpc"] == "2.0"
    if "result" in reply:
        assert set(reply) == {"jsonrpc", "id", "result"}
        return reply["id"], "result"
    assert set(reply) == {"jsonrpc", "id", "error"}
    assert set(reply["error"]) - {"data"} == {"code", "message"}
    assert isinstance(reply["error"]["message"], str)
    return reply["id"], reply["error"]["code"]


@pytest.mark.parametrize("key", [None, 0, -1, 1.5, 10**99, "", "7", "é😀", "\ud800", "a\nb\u2028"])
def test_an_id_comes_back_as_it_was_sent(send, key):
    [reply] = send({**NOTIFICATION, "id": key})
    assert outline(reply) == (key, "result")
    assert type(reply["id"]) is type(key)


@pytest.mark.parametrize("key", [True, False, [], [1], {}])
def test_an_id_of_another_type_makes_the_request_invalid(send, key):
    assert outline(send({**NOTIFICATION, "id": key})) == [(None, -32600)]


def test_a_notification_gets_no_reply_even_if_it_fails(send):
    failing = [{"method": "nothing"}, {"method": "view"}, {"params": [1]}]
    assert send(NOTIFICATION, *(NOTIFICATION | change for change in failing)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"jsonrpc": "1.0"},
        {"jsonrpc": 2.0},
        {"method": 1},
        {"method": None},
        {"params": "players"},
        {"params": None},
    ],
)
def test_an_invalid_request_is_answered_with_or_without_an_id(send, change):
    replies = send(NOTIFICATION | change, NOTIFICATION | change | {"id": 4})
    assert outline(replies) == [(None, -32600), (4, -32600)]


@pytest.mark.parametrize("message", [1, "view", None, True, {}, {"method": "new_game"}])
def test_json_that_is_no_request_is_invalid(send, message):
    assert outline(send(message)) == [(None, -32600)]


def test_an_unknown_method_gets_the_likely_one(send):
    [reply] = send({"jsonrpc": "2.0", "id": 1, "method": "newgame"})
    assert outline(reply) == (1, -32601)
    assert "'new_game'" in reply["error"]["message"]


def test_parameters_go_by_name_but_an_empty_array_is_none(send):
    replies = send(*({**NOTIFICATION, "id": 1, "params": p} for p in ([{"players": 2}], [], {})))
    assert outline(replies) == [(1, -32602), (1, "result"), (1, "result")]


def test_a_batch_is_answered_in_order_without_its_notifications(send):
    unknown = {"jsonrpc": "2.0", "id": "b", "method": "nothing"}
    batch = [{**NOTIFICATION, "id": "a"}, NOTIFICATION, 1, unknown, [{**NOTIFICATION, "id": "c"}]]
    expected = [("a", "result"), (None, -32600), ("b", -32601), (None, -32600)]
    assert outline(send(batch)) == [expected]


@pytest.mark.parametrize("size", [2, MAX_BATCH + 1])
def test_a_batch_of_notifications_gets_no_reply(send, size):
    assert send([NOTIFICATION] * size) == []


def test_an_empty_batch_gets_a_single_error(send):
    assert outline(send([])) == [(None, -32600)]


def test_an_oversized_batch_runs_nothing_and_each_id_gets_its_error(send, monkeypatch):
    calls = []
    monkeypatch.setitem(METHODS, "view", calls.append)
    batch = [{**NOTIFICATION, "method": "view", "id": key} for key in range(MAX_BATCH)]
    full, oversized = send(batch, [NOTIFICATION, *batch, {"id": "invalid"}])
    assert outline(full) == [(key, "result") for key in range(MAX_BATCH)]
    assert outline(oversized) == [(key, -32600) for key in [*range(MAX_BATCH), "invalid"]]
    assert "1 to 1000 requests" in oversized[0]["error"]["message"]
    assert len(calls) == MAX_BATCH


def test_in_an_oversized_batch_all_that_has_no_id_shares_one_error(send):
    full, oversized = outline(send([1] * MAX_BATCH, [1, {"id": []}] * MAX_BATCH))
    assert (full, oversized) == ([(None, -32600)] * MAX_BATCH, [(None, -32600)])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (GOOD[:-1], "ends too early"),
        (GOOD + GOOD, "Extra data"),
        (GOOD.replace(b"good", b"g\xffd"), "byte 28 is not UTF-8"),
        (GOOD.replace(b"good", b"\xed\xa0\x80"), "not UTF-8"),
        (GOOD.decode().encode("utf-16"), "not UTF-8"),
        (GOOD.replace(b'"good"', b"NaN"), "NaN"),
        (GOOD.replace(b'"good"', b"-Infinity"), "Infinity"),
        (b"[" * 17 + b"]" * 17, "nested"),
        (b"[" * 100_000, "nested"),
        (b"\0", "not valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_cannot_be_parsed_gets_its_cause(send, line, cause):
    [reply] = send(line)
    assert outline(reply) == (None, -32700)
    assert cause in reply["error"]["message"]


def with_params(text):
    return GOOD[:-1] + b', "params": ' + text + b"}"


@pytest.mark.parametrize(
    ("line", "key", "cause"),
    [
        (with_params(b'{"first": "red", "first": "red"}'), "good", "'first' is repeated"),
        (with_params(b'{"seed": ' + b"9" * 101 + b"}"), "good", "100 digits"),
        (with_params(b'{"seed": ' + b"9" * 5000 + b"}"), "good", "100 digits"),
        (with_params(b'{"seed": 1e999}'), "good", "too large"),
        (GOOD.replace(b'"id"', b'"id": 1, "id"'), None, "'id' is repeated"),
        (GOOD.replace(b'"good"', b"9" * 5000), None, "100 digits"),
        (GOOD.replace(b'"good"', b"1e999"), None, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_valid_json_that_we_refuse_is_answered_with_its_id_if_that_is_usable(
    send, line, key, cause
):
    [reply] = send(line)
    assert outline(reply) == (key, -32600)
    assert cause in reply["error"]["message"]


def test_a_repeated_key_refuses_each_request_of_its_batch(send):
    items = [GOOD.replace(b"good", b"a"), json.dumps(NOTIFICATION).encode()]
    line = b"[" + b",".join([*items, with_params(b'{"a": 1, "a": 1}')]) + b"]"
    assert outline(send(line)) == [[("a", -32600), ("good", -32600)]]


@pytest.mark.parametrize("rest", [b', "b": NaN}', b","])
def test_a_repeated_key_does_not_hide_that_a_line_is_no_json(send, rest):
    assert outline(send(with_params(b'{"a": {"a": 1, "a": 1}' + rest))) == [(None, -32700)]


@pytest.mark.parametrize("line", [GOOD, GOOD.decode(), GOOD.decode() + "\r\n", bytearray(GOOD)])
def test_handle_gives_the_line_that_the_command_writes(command, line):
    assert handle(line) + "\n" == command("engine", stdin=GOOD).out


@pytest.mark.parametrize("line", ["", " \n", json.dumps(NOTIFICATION), json.dumps([NOTIFICATION])])
def test_handle_gives_none_when_no_reply_is_due(line):
    assert handle(line) is None


def test_handle_counts_the_limit_in_bytes_and_takes_no_parsed_request():
    line = GOOD.decode().replace("good", "é" * (MAX_LINE_BYTES // 2))
    assert outline(json.loads(handle(line))) == (None, -32700)
    with pytest.raises(TypeError, match="line: expected str or bytes"):
        handle(NOTIFICATION)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_categories=())) | st.text('[]{}":,1e-\\ ') | st.binary())
def test_handle_answers_any_line_with_json_or_nothing(line):
    reply = handle(line)
    assert reply is None or (reply.isascii() and outline(json.loads(reply)))


def test_a_byte_order_mark_crlf_and_blank_lines_are_fine(send):
    replies = send(b"\xef\xbb\xbf" + GOOD + b"\r", b"", b" \t\r", GOOD)
    assert outline(replies) == [("good", "result")] * 2


@pytest.mark.parametrize("end", [b"", b"\r"])
@pytest.mark.parametrize("excess", [-1, 0, 1, 2, 3, MAX_LINE_BYTES + 3])
def test_the_limit_on_a_line_does_not_count_its_end(send, excess, end):
    expected = ("good", "result") if excess <= 0 else (None, -32700)
    assert outline(send(GOOD.rjust(MAX_LINE_BYTES + excess) + end)) == [expected]


def test_an_oversized_line_is_skipped_in_bounded_memory(command):
    chunks = [b"x" * 100_000] * 500 + [b"\n", GOOD]
    command("engine")  # Imports are not what is measured.
    tracemalloc.start()
    try:
        out = command("engine", stdin=stream_of(chunks)).out
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert outline([*map(json.loads, out.splitlines())]) == [(None, -32700), ("good", "result")]
    assert peak < 10 * MAX_LINE_BYTES


def test_a_fault_of_our_own_is_an_internal_error_and_the_engine_goes_on(command, monkeypatch):
    monkeypatch.setitem(METHODS, "view", lambda params: 1 / 0)
    status, out, err = command("engine", stdin=GOOD.replace(b"new_game", b"view") + b"\n" + GOOD)
    assert outline([*map(json.loads, out.splitlines())]) == [("good", -32603), ("good", "result")]
    assert status == 0
    assert "ZeroDivisionError" in err


def test_each_reply_is_flushed_while_the_input_is_still_open():
    with started([*COMMAND, "engine"]) as process:
        for line, expected in [(b"{", (None, -32700)), (GOOD, ("good", "result"))]:
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            assert outline(json.loads(process.stdout.readline())) == expected
        assert process.communicate() == (b"", b"")
        assert process.returncode == 0


STATE = to_dict(new_game())
REQUESTS = [
    {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    for method, params in {
        "new_game": {"rules": STATE["rules"], "first": "red"},
        "view": {"state": STATE},
        "apply": {"state": STATE, "move": "roll 3"},
        "suggest": {"state": STATE, "bot": "random", "seed": 1},
        "render": {"state": STATE, "format": "svg", "lang": "de", "names": {"red": "Ann"}},
    }.items()
]
ODD = [
    None,
    True,
    -1,
    0,
    11,
    10**99,
    1.5,
    "",
    "blue",
    "over",
    "\ud800",
    "\x1b",
    [],
    [[]],
    {},
    {"": 1},
]


def with_an_odd_value(value, rng):
    if not isinstance(value, dict | list) or not value or rng.random() < 0.15:
        return rng.choice(ODD)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = with_an_odd_value(value[key], rng)
    return copy


def test_no_odd_value_makes_an_internal_error(send):
    rng = random.Random(1)
    requests = [
        request | {"params": with_an_odd_value(request["params"], rng)}
        for request in rng.choices(REQUESTS, k=2000)
    ]
    replies = outline(send(*requests))
    assert len(replies) == len(requests)
    assert {code for _, code in replies} == {"result", -32600, -32602}


def test_no_damaged_line_stops_the_engine(send):
    rng = random.Random(2)
    lines = []
    for request in rng.choices(REQUESTS, k=2000):
        line = bytearray(json.dumps(request).encode())
        start = rng.randrange(len(line))
        line[start : start + rng.randrange(4)] = rng.choices(b'[]{}",:\\-e.19 \r\0\xff', k=1)
        lines.append(bytes(line))
    codes = {code for _, code in outline(send(*lines))}
    assert {"result", -32700, -32600, -32601, -32602} <= codes
    assert -32603 not in codes
