"""Ordinary programs, which `mypy --strict` and pyright must accept. The tests run them too."""

import random
from typing import assert_never, assert_type

import attrs

import kofferlift as kl
from kofferlift import ai, formats, frontend


def a_list_of_mixed_bots_in_a_variable() -> None:
    bots = [ai.GreedyBot(), ai.RandomBot()]
    assert ai.play_game(bots, seed=1).end.is_over
    bots.append(lambda state, rng: kl.legal_moves(state)[0])
    by_name = {"greedy": ai.GreedyBot(), "casual": ai.CasualBot(0.5)}
    assert ai.tournament(by_name, games=2).games == 2
    by_seat = {kl.Player.BLUE: ai.GreedyBot(), kl.Player.RED: ai.RandomBot()}
    assert frontend.Match(kl.new_game(kl.Rules(players=2))).advance(by_seat).is_over


def a_loop_over_mixed_moves() -> None:
    moves = [kl.Roll(3), kl.Ride(3)]
    state = start = kl.new_game()
    game, pieces = frontend.Game(start), frontend.Pieces(start)
    for move in moves:
        assert kl.why_illegal(state, move) is None
        assert frontend.events(state, move)
        assert frontend.describe(move, state=state)
        assert frontend.label(state, move)
        assert frontend.narrate(state, move)
        state, game, pieces = kl.apply(state, move), game.play(move), pieces.after(move)
    assert formats.Record(start, moves).end == frontend.Game(start, moves).state == state
    assert frontend.render_svg(state, highlight=moves)
    for move in [kl.Load("blue"), kl.Pass()]:
        assert ai.encode_move(state, move)
        assert frontend.Match(state).play("blue", move).revision == 1


def a_loop_over_mixed_events() -> None:
    for event in [frontend.TipPaid(kl.Player.RED), frontend.GameWon(kl.Player.RED)]:
        assert frontend.describe(event)
        assert frontend.event_to_dict(event)


def members_from_their_text() -> None:
    assert assert_type(kl.Player("red"), kl.Player) is kl.Player(1)
    assert kl.Face("suitcase") is kl.Face.SUITCASE
    assert kl.Phase("roll") is kl.Phase.ROLL
    assert kl.Swap("red", kl.Player.BLUE).put_back is kl.Player.RED


def arguments_in_variables() -> None:
    rules = kl.Rules(players=2, bonus_floors=[2, 8])
    floors, tips, names = {4: "BR"}, {"red": 4}, {kl.Player.BLUE: "Ann"}
    state = kl.position(rules, floors=floors, lift=4, cargo="BB", tips=tips, phase="load")
    piles = {4: [kl.Player.BLUE]}
    assert kl.position(rules, floors=piles, tips=[1, 2], turn="red").turn is kl.Player.RED
    assert attrs.evolve(state, tips=(0, 0)).tips[kl.Player.RED] == 0
    assert frontend.describe(state, names=names)
    bots = {"red": ai.BOTS["easy"]}
    match = frontend.Match(state, tags={"blue": "Ann"}).advance(bots)
    assert frontend.render_svg(match, names=match.names, highlight=match.choices(0))
    assert not match.can_take_back(rules.seats)


def a_frontend_with_its_own_artwork() -> None:
    match = frontend.Match(kl.new_game(), tags={"blue": "Ann", "red bot": "easy", "event": None})
    match = frontend.Match(match.state, tags=match.names).with_tags({kl.Player.RED: "Bo"})
    gesture = match.gestures("blue")[0]
    assert_type(gesture.target, str | None)
    match = match.play("blue", gesture.choice, prefer=gesture.prefer).advance(match.bots(ai.BOTS))
    for keyframe in match.keyframes(0):
        assert assert_type(keyframe.pieces[0], frontend.Piece).owner is kl.Player.BLUE
        assert keyframe.event is None or frontend.describe(keyframe.event)
    stopped = match.stop("resigned", by="blue")
    assert assert_type(stopped.standings[kl.Player.BLUE], int) == 4
    assert frontend.screen(stopped.rematch(), match.state.rules.seats, since=match.revision)


def a_language_with_functions_among_its_phrases() -> None:
    def rolls(player: str, face: int) -> str:
        return f"{player}: {face}"

    phrases = {"move.roll": rolls, "seat.blue": "Blauw"}
    dutch = frontend.Language("nl", frontend.phrases() | {"move.roll": rolls})
    assert frontend.describe(kl.Roll(3), state=kl.new_game(), lang=dutch)
    assert frontend.Language("nl", phrases).missing


def a_match_over_moves_is_exhaustive() -> None:
    state = kl.new_game()
    move = kl.roll(random.Random(1)) if state.is_chance else kl.legal_moves(state)[0]
    match move:
        case kl.Roll(face):
            assert_type(face, kl.Face)
        case kl.Ride() | kl.Load() | kl.Swap() | kl.Place():
            raise AssertionError(move)
        case kl.Express() | kl.RollAgain() | kl.Pass():
            raise AssertionError(move)
        case _:
            assert_never(move)


def results_have_exact_types() -> None:
    state = kl.apply(kl.new_game(), kl.Roll(3))
    assert_type(state.winner, kl.Player | None)
    assert_type(kl.plans(state)[0].moves, tuple[kl.Move, ...])
    best: kl.Plan = ai.analyse(state, rolls=0)[0]
    assert assert_type(ai.win_chances(best.end), tuple[float, ...])
    assert assert_type(formats.from_code(formats.to_code(state)), kl.State) == state
