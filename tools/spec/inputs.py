"""The vectors for the readers of moves, state JSON and position codes.

Each expected result is written by hand from docs/spec/input.md. `None` means "refused".
"""

from collections.abc import Iterator
from typing import Any

from docs.spec import model
from tools.spec.translate import FLAGS, make_rules, write_state

_MOVES = {
    "ride 3": "ride 3",
    "RIDE 3": "ride 3",
    "  Swap  red\tBLUE ": "swap red blue",
    "ride\r\n3\n": "ride 3",
    f"ride {3:0100}": "ride 3",
    f"ride {3:0101}": None,
    "roll Suitcase": "roll suitcase",
    "ride 03": "ride 3",
    "place 010": "place 10",
    "ride -0": "ride 0",
    "ride -1": "ride -1",
    "ride 11": "ride 11",
    "place 0": "place 0",
    "place -07": "place -7",
    "load green": "load green",
    **dict.fromkeys(["roll 6", "roll 0", "roll 03", "roll -1", "roll one", "roll again", "roll"]),
    **dict.fromkeys(["ride +3", "ride 3.0", "ride 1e1", "ride 0x3", "ride - 1", "ride \u0663"]),
    **dict.fromkeys(["ride", "ride3", "ride 3 4", "ride reception", "place", "pass 1"]),
    **dict.fromkeys(["load 0", "load b", "load pink", "swap red", "swap red,blue"]),
    **dict.fromkeys(["", "dance", "pass.", "pass pass"]),
}

_FLOORS = "BR-BR-BRR-B-0-BR-BR-BR-BR-BR"
_REST = f"{_FLOORS}.3BR.0-0.0-0.2-0.R.ride4.none"
_CODE = f"k1.players-2.{_REST}"


def _state(**options: Any) -> dict[str, Any]:
    """Return the state that `_CODE` stands for, with these options added."""
    one_each = (1, 1)
    floors = ((0, 0), one_each, one_each, (1, 2), (1, 0), (0, 0), *[one_each] * 5)
    start = model.start(make_rules(2, **options), 1)
    return write_state(
        start._replace(floors=floors, lift=3, cargo=(1, 1), tips=(2, 0), phase=model.RIDE, pips=4)
    )


def _states() -> Iterator[tuple[str, object, object]]:
    state = _state()

    def with_options(**options: object) -> dict[str, Any]:
        return state | {"rules": {"players": 2} | options}

    four_players = write_state(model.start(make_rules(4), 0))
    yield "as it is written", state, state
    yield "keys in another order", dict(reversed(state.items())), state
    yield "unsorted floors", state | {"floors": [floor[::-1] for floor in state["floors"]]}, state
    yield "unsorted cargo", state | {"cargo": ["red", "blue"]}, state
    yield "some options left out", with_options(), state
    yield "all options left out", four_players | {"rules": {}}, four_players
    yield "unsorted and repeated bonus floors", with_options(bonus_floors=[9, 3, 6, 3]), state
    for key in state:
        yield f"no key {key}", {name: four_players[name] for name in state if name != key}, None
    refused: dict[str, object] = {
        "a list": [state],
        "an unknown key": state | {"winner": None},
        "an unknown option": with_options(no_such_option=False),
        "another format": state | {"format": "kofferlift-match"},
        "a later version": state | {"version": 2},
        "the version as text": state | {"version": "1"},
        "null for the rules": four_players | {"rules": None},
        "null for an option": with_options(tips_to_win=None),
        "a number for a flag": with_options(must_take_own=1),
        "text for a flag": with_options(must_take_own="true"),
        "a number for the bonus floors": with_options(bonus_floors=3),
        "text for a number": state | {"lift": "3"},
        "a flag for a number": state | {"pips": True},
        "a fraction": state | {"lift": 3.5},
        "a number for the turn": state | {"turn": 1},
        "numbers for the cargo": state | {"cargo": [0, 1]},
        "initials for the cargo": state | {"cargo": "BR"},
        "a colour in upper case": state | {"turn": "RED"},
        "a phase in upper case": state | {"phase": "RIDE"},
        "null for next_roll": state | {"next_roll": None},
    }
    yield from ((name, data, None) for name, data in refused.items())


def _codes() -> Iterator[tuple[str, object, object]]:
    def with_options(options: str) -> str:
        return f"k1.{options}.{_REST}"

    state, own = _state(), _state(must_take_own=True)
    every = _state(bonus_floors=[2, 10], tips_to_win=12, **dict.fromkeys(FLAGS, True))
    parts = ["players-2", "bonus_floors-2-10", "tips_to_win-12", *(f"{f}-true" for f in FLAGS)]
    yield "as it is written", _CODE, state
    yield "lower case", _CODE.lower(), state
    yield "upper case", _CODE.upper(), state
    yield "unsorted suitcases", _CODE.replace("BRR", "RBR").replace("3BR", "3RB"), state
    yield "leading zeros", _CODE.replace("3BR", "03BR").replace("s-2", "s-02"), state
    yield "nine digits", _CODE.replace(".2-0.", ".000000002-0."), state
    yield "every option", with_options(".".join(sorted(parts))), every
    yield "options out of order", with_options(".".join(sorted(parts, reverse=True))), every
    yield "a default number", with_options("players-2.tips_to_win-5"), state
    yield "a default flag", with_options("auto_express-false.players-2"), state
    yield "yes for true", with_options("must_take_own-yes.players-2"), own
    yield "no for false", with_options("must_take_own-no.players-2"), state
    yield "unsorted and repeated floors", with_options("bonus_floors-9-3-6-3.players-2"), state
    yield "no bonus floors", with_options("bonus_floors-none.players-2"), _state(bonus_floors=[])
    refused = {
        "empty": "",
        "a later version": _CODE.replace("k1", "k2"),
        "no version": _CODE.removeprefix("k1."),
        "the last part is missing": _CODE.removesuffix(".none"),
        "the last part is cut short": _CODE[:-1],
        "a part too many": f"{_CODE}.none",
        "an option twice": with_options("players-2.players-2"),
        "an unknown option": with_options("no_such_option-true.players-2"),
        "a flag without a value": with_options("must_take_own.players-2"),
        "a number for a flag": with_options("must_take_own-1.players-2"),
        "bonus floors without a value": with_options("bonus_floors-.players-2"),
        "two values for a number": with_options("players-2.tips_to_win-3-4"),
        "an impossible option": with_options("bonus_floors-11.players-2"),
        "an empty floor without its 0": _CODE.replace("-B-0-", "-B--"),
        "an empty floor as 00": _CODE.replace("-B-0-", "-B-00-"),
        "the Kelvin sign for k": _CODE.replace("k1", "\u212a1"),
        "a number with a sign": with_options("players-+2"),
        "nine floors": _CODE.replace("-B-0-", "-B-"),
        "an unknown initial": _CODE.replace("3BR", "3BX"),
        "a lift without a level": _CODE.replace("3BR", "BR"),
        "a word for the turn": _CODE.replace(".R.", ".red."),
        "a ride without pips": _CODE.replace("ride4", "ride"),
        "a leading zero in the pips": _CODE.replace("ride4", "ride04"),
        "pips in another phase": _CODE.replace("ride4", "roll4"),
        "three counts for two players": _CODE.replace(".2-0.", ".2-0-0."),
        "a suitcase too many": _CODE.replace("-B-0-", "-B-B-"),
    }
    yield from ((name, code, None) for name, code in refused.items())


def input_vectors() -> list[dict[str, Any]]:
    """Return the content of `inputs.json`."""
    moves = ((repr(text), text, result) for text, result in _MOVES.items())
    return [
        {"name": f"{reader}: {name}", "reader": reader, "input": given, "result": result}
        for reader, cases in {"move": moves, "state": _states(), "position": _codes()}.items()
        for name, given, result in cases
    ]
