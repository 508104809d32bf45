"""The English phrases. Every language has the same keys, with the same placeholders."""

ENGLISH = {
    "seat.blue": "Blue",
    "seat.red": "Red",
    "seat.yellow": "Yellow",
    "seat.green": "Green",
    # A name that could be mistaken for another name, or for another colour.
    "seat.with_colour": "{name} ({colour})",
    "word.or": "or",
    "word.and": "and",
    "to.floor": "to floor {level}",
    "to.reception": "to the reception",
    # A suitcase is named after its owner, not its colour, because a frontend may repaint it.
    "suitcase.own": "one of their own suitcases",
    "suitcase.other": "one of {owner}'s suitcases",
    # The status: who must do what.
    "state.roll": "{player} must roll the die.",
    "state.ride": "{player} rolled a {pips} and must take the lift {to}.",
    "state.may_load": "{player} may load {suitcase} on floor {level}, or pass.",
    "state.must_load": "{player} must load {suitcase} on floor {level}.",
    "state.must_pick": "{player} must load a suitcase of another colour on floor {level}.",
    "state.swap": "{player} must swap a suitcase in the lift for one on floor {level}.",
    "state.may_swap": "{player} may swap a suitcase in the lift for one on floor {level}, or pass.",
    "state.express": "{player} may take the express ride to the reception, or pass.",
    "state.restock_last": "{player} must put one more suitcase back on a floor.",
    "state.restock": "{player} must put {count} suitcases back on the floors.",
    "state.bonus": "{player} may roll again or end the turn.",
    "state.over": "{player} wins.",
    "state.choices": "{player} must choose: {choices}.",
    # Why a match ended before the game did.
    "stop.resigned": "The match ended by resignation.",
    "stop.timeout": "The match ended because time ran out.",
    "stop.abandoned": "The match was abandoned.",
    "stop.other": "The match was stopped: “{reason}”.",
    # The same, when the match knows which seat stopped it.
    "stop_by.resigned": "{player} resigned.",
    "stop_by.timeout": "{player} ran out of time.",
    "stop_by.abandoned": "{player} left the match.",
    "stop_by.other": "{player} stopped the match: “{reason}”.",
    # The status for a reader who is playing. `you.KEY` is the second person of the phrase `KEY`.
    "you.suitcase": "one of your suitcases",
    "you.state.roll": "You must roll the die.",
    "you.state.ride": "You rolled a {pips} and must take the lift {to}.",
    "you.state.may_load": "You may load {suitcase} on floor {level}, or pass.",
    "you.state.must_load": "You must load {suitcase} on floor {level}.",
    "you.state.must_pick": "You must load a suitcase of another colour on floor {level}.",
    "you.state.swap": "You must swap a suitcase in the lift for one on floor {level}.",
    "you.state.may_swap": "You may swap a suitcase in the lift for one on floor {level}, or pass.",
    "you.state.express": "You may take the express ride to the reception, or pass.",
    "you.state.restock_last": "You must put one more suitcase back on a floor.",
    "you.state.restock": "You must put {count} suitcases back on the floors.",
    "you.state.bonus": "You may roll again or end the turn.",
    "you.state.over": "You win.",
    "you.state.choices": "You must choose: {choices}.",
    "you.stop_by.resigned": "You resigned.",
    "you.stop_by.timeout": "You ran out of time.",
    "you.stop_by.abandoned": "You left the match.",
    "you.stop_by.other": "You stopped the match: “{reason}”.",
    # What a move does, and what an event tells.
    "move.roll": "{player} rolls a {face}.",
    "move.roll_suitcase": "{player} rolls the suitcase.",
    "move.ride": "{player} takes the lift {to}.",
    "move.load": "{player} loads {suitcase}.",
    "move.swap": "{player} puts back {put_back} and takes {take}.",
    "move.swap_alike": "{player} swaps {suitcase} for another of the same colour.",
    "move.express": "{player} takes the express ride to the reception.",
    "move.again": "{player} takes another roll.",
    "move.pass_load": "{player} loads nothing.",
    "move.pass_express": "{player} declines the express ride.",
    "move.pass_bonus": "{player} ends the turn.",
    "move.place": "{player} puts a suitcase back on floor {level}.",
    "event.lift_up": "The lift goes up {to}.",
    "event.lift_down": "The lift goes down {to}.",
    "event.to_floor": "One of {owner}'s suitcases goes back to floor {level}.",
    "event.to_lift": "One of {owner}'s suitcases goes into the lift.",
    "event.to_delivered": "One of {owner}'s suitcases is delivered.",
    "event.to_returning": "{owner} hands in a suitcase for the tip.",
    "event.swapped": (
        "On floor {level}, one of {put_back}'s suitcases leaves the lift "
        "and one of {take}'s goes in."
    ),
    "event.tip": "{owner} gets a tip.",
    "event.turn": "It is {player}'s turn.",
    "event.won": "{player} wins the game.",
    # The log: the effects of a move, and why an expected effect did not happen.
    "narrate.bonus_floor": "That is a bonus floor.",
    "narrate.empty_floor": "No suitcase is waiting there.",
    "narrate.alike": "The lift is full of one colour, so nothing is loaded or swapped.",
    "narrate.lift_stays": "The lift is empty, so it stays where it is.",
    "narrate.auto_express": (
        "The lift is now full of one colour, so it goes straight to the reception."
    ),
    "narrate.delivered": "Suitcases delivered: {shares}.",
    "narrate.share": "{count} for {owner}",
    "narrate.nothing_delivered": "It is empty, so nothing is delivered.",
    "narrate.tips": "That makes {tips} of {goal}.",
    "narrate.returning": "{owner} has {count} suitcases to put back.",
    "narrate.too_late": "The game is over before {owner} can get a tip.",
    # Why a move was refused. Each sentence must be true in every position that gives its code.
    "violation.game_over": "The game is over.",
    "violation.wrong_phase": "That is not possible right now.",
    "violation.above_top_floor": "Going up by that roll would take the lift past the top floor.",
    "violation.below_reception": "The lift goes no lower than the reception.",
    "violation.reception_too_far": "The roll is too low to reach the reception.",
    "violation.wrong_distance": "The lift goes exactly as many floors as the die shows.",
    "violation.must_swap": "The lift is full and its colours are mixed, so a swap is required.",
    "violation.not_in_lift": "There is no suitcase of that colour in the lift.",
    "violation.cannot_take": "There is no suitcase of that colour to take from this floor.",
    "violation.must_take_own": "In this game, players who find their own suitcase must take it.",
    "violation.lift_not_full": "There is no swapping while the lift has room.",
    "violation.must_load_own": "In this game, players who find their own suitcase must load it.",
    "violation.own_colour_only": "Players who find their own suitcase may load no other colour.",
    "violation.must_load": "Players who find only other colours may not pass.",
    "violation.not_on_floor": "There is no suitcase of that colour to load on this floor.",
    "violation.no_such_floor": "Suitcases go back on floors 1 to 10 only.",
    "violation.floor_full": "That floor is full.",
    "violation.must_spread": "In this game, floors without that colour must be filled first.",
    # Why a match refused a request, where no rule of the game is the reason.
    "violation.stopped": "The match has been stopped, so nothing more can be played.",
    "violation.stale_revision": (
        "The game has moved on in the meantime. Look at the board and try again."
    ),
    "violation.unreadable": "That is not a move. Pick one of the choices.",
    "violation.wrong_seat": "It is another player's move. Please wait for yours.",
    "violation.own_roll": "Nobody may pick what the die shows.",
    "violation.no_take_back": "There is no choice that can still be taken back.",
    "violation.not_over": "The match is not over yet, so there can be no rematch.",
    # More exact reasons, for when the refused move is known.
    "refusal.tried": "“{label}” was not played.",
    "refusal.not_now_roll": "The die cannot be rolled right now.",
    "refusal.not_now_ride": "The lift cannot be moved right now.",
    "refusal.not_now_load": "Nothing can be loaded right now.",
    "refusal.not_now_swap": "Nothing can be swapped right now.",
    "refusal.not_now_express": "The express ride is not on offer right now.",
    "refusal.not_now_again": "Another roll is not on offer right now.",
    "refusal.not_now_pass": "Passing is not possible right now.",
    "refusal.not_now_place": "No suitcase is waiting to be put back.",
    "refusal.accept_roll_first": "To take another roll, first choose “{label}”.",
    "refusal.only_express": "An ordinary ride is not possible right now.",
    "refusal.no_such_level": "The hotel has no floor {level}.",
    "refusal.already_there": "The lift is there already, and may not stay.",
    "refusal.above_top_floor": (
        "The lift cannot go up to floor {level}: a {pips} would take it past the top floor."
    ),
    "refusal.reception_too_far": (
        "The reception is {distance} floors down, and the die shows only a {pips}."
    ),
    "refusal.wrong_distance": (
        "The distance to floor {level} is {distance}, but the die shows a {pips}."
    ),
    "refusal.must_swap": "The lift is full, so one of {owner}'s suitcases cannot simply be added.",
    "refusal.must_swap_not_pass": (
        "{player} may not pass while the lift is full and its colours are mixed."
    ),
    "refusal.not_in_lift": "None of {put_back}'s suitcases is in the lift.",
    "refusal.cannot_take": "None of {take}'s suitcases is on floor {level} to be taken.",
    "refusal.must_take_own": (
        "In this game {player} may not take one of {take}'s suitcases while one of their own is on "
        "floor {level}."
    ),
    "refusal.lift_not_full": (
        "The lift still has room, so none of {put_back}'s suitcases is swapped out."
    ),
    "refusal.must_load_own": (
        "In this game {player} may not pass while one of their own suitcases is on floor {level}."
    ),
    "refusal.own_colour_only": (
        "{player} may not load one of {owner}'s suitcases while one of their own is there."
    ),
    "refusal.must_load": "{player} may not pass, since only other colours are on floor {level}.",
    "refusal.not_on_floor": "None of {owner}'s suitcases is on floor {level}.",
    "refusal.no_such_floor": "Suitcases are not put back at the reception.",
    "refusal.floor_full": "Floor {level} is full.",
    "refusal.must_spread": (
        "Floor {level} already has one of {player}'s suitcases, and in this game floors without "
        "one come first."
    ),
    "instead.load": "The choice is between suitcases that belong to {owners}.",
    "instead.swap": (
        "Out goes a suitcase that belongs to {put_back}, and in comes one that belongs to {take}."
    ),
    "instead.place": "The next one can go on floor {floors}.",
    # Buttons: at most 28 characters, with the longest colours filled in.
    "label.roll": "Roll the die",
    "label.roll_face": "Roll a {face}",
    "label.roll_suitcase": "Roll the suitcase",
    "label.ride": "Floor {level}",
    "label.load": "Load {owner}'s suitcase",
    "label.swap": "Swap {put_back}'s for {take}'s",
    "label.express": "Express ride",
    "label.again": "Roll again",
    "label.pass_load": "Load nothing",
    "label.pass_express": "No express ride",
    "label.pass_bonus": "End turn",
    "label.place": "Put on floor {level}",
    # Labels on the board, and the board in words for those who cannot see it.
    "label.reception": "Reception",
    "label.pass": "Pass",
    "label.tips": "tips",
    "label.delivered": "delivered",
    "label.returning": "returning",
    "board.lift_at_floor": "The lift is at floor {level}.",
    "board.lift_at_reception": "The lift is at the reception.",
    "board.empty": "empty",
    "board.cargo": "The lift's cargo: {owners}.",
    "board.floor": "Floor {level}: {owners}.",
    "board.bonus_floor": "Floor {level} (bonus): {owners}.",
    "board.player": (
        "{player}: tips {tips} of {goal}, delivered {delivered}, returning {returning}."
    ),
    "board.put_back": "Put back one of {owner}'s suitcases",
    "board.take": "Take one of {owner}'s suitcases",
    "board.last_roll": "Last roll: {face}.",
    "board.last_roll_suitcase": "Last roll: the suitcase.",
    "board.last_move": "Last move: {story}",
    # The controls and notices of a web page.
    "page.your_turn": "Your turn",
    "page.pick_suitcase": "Now pick the suitcase to swap it with.",
    "page.pick_level": "Now pick where it goes.",
    "page.cancel": "Cancel",
    "page.take_back": "Undo",
    "page.rematch": "Rematch",
    "page.tips": "Tips",
    "page.log": "Moves",
    "page.marked": "Suggested move",
    "page.offline": "The server is not answering. Please try again in a moment.",
    # A short name for each field of `Rules`, for a form or a command's help.
    "option.players": "Number of players",
    "option.bonus_floors": "Floors that offer another roll",
    "option.tips_to_win": "Tips needed to win",
    "option.must_take_own": "Own suitcases must be taken",
    "option.auto_express": "A lift full of one colour goes straight down",
    "option.return_surplus": "A tip sends all delivered suitcases back",
    "option.spread_restock": "Suitcases go back to floors without their colour",
    # How to play. `rules.TOPIC.OPTION` takes the place of `rules.TOPIC` while that flag is on,
    # that number is 1, or that set of floors is empty.
    "rules.goal": (
        "Bring your suitcases down to the hotel's reception by lift: every {per_tip} suitcases "
        "earn you a tip. The first to have {tips_to_win} tips wins."
    ),
    "rules.goal.tips_to_win": (
        "Bring your suitcases down to the hotel's reception by lift: {per_tip} suitcases earn you "
        "a tip. The first to get a tip wins."
    ),
    "rules.setup": (
        "Each of you has {each} suitcases of one colour, at first one on every floor. You all "
        "share one lift, which holds {lift_spaces} suitcases and starts at the reception."
    ),
    "rules.players": "Turns go round in this order: {seats}.",
    "rules.roll": "On your turn, roll the die. It shows 1 to 5, or a suitcase.",
    "rules.ride": (
        "A number moves the lift that many floors, up or down as you choose. It cannot go past "
        "floor {top}; on the way down it stops at the reception, even with pips to spare."
    ),
    "rules.roll_suitcase": (
        "The suitcase sends a loaded lift straight to the reception. An empty lift stays, and you "
        "may roll again."
    ),
    "rules.load_own": (
        "If the lift has room and stops where a suitcase of yours is waiting, you may load it, or "
        "load nothing."
    ),
    "rules.load_own.must_take_own": (
        "If the lift has room and stops where a suitcase of yours is waiting, you must load it."
    ),
    "rules.load_other": "If only other colours are there, you must load one of those.",
    "rules.swap": (
        "If the lift arrives full of mixed colours, you must swap one suitcase in it for one on "
        "the floor; the two may be of the same colour."
    ),
    "rules.swap.must_take_own": (
        "If the lift arrives full of mixed colours, you must swap one suitcase in it for one on "
        "the floor, and must take your own if one is there."
    ),
    "rules.alike": (
        "A lift full of one colour takes nothing on and swaps nothing. If that colour is yours, "
        "you may take the express ride to the reception, before your roll or after a stop."
    ),
    "rules.alike.auto_express": (
        "As soon as the lift is full of one colour, anyone's, it goes straight to the reception."
    ),
    "rules.bonus_floors": "After a stop at floor {bonus_floors}, you may roll again.",
    "rules.bonus_floors.bonus_floors": "No floor offers another roll.",
    "rules.deliver": (
        "At the reception every suitcase in the lift is delivered to its owner, whoever brought it "
        "down."
    ),
    "rules.tip": (
        "For {per_tip} delivered suitcases you get a tip, and those {per_tip} go back into the "
        "hotel."
    ),
    "rules.tip.return_surplus": (
        "For {per_tip} delivered suitcases you get a tip, and all that you have delivered go back "
        "into the hotel."
    ),
    "rules.restock": "You put them on any floors with room; a floor holds {floor_spaces}.",
    "rules.restock.spread_restock": (
        "You put them on floors with room, first on those without your colour; a floor holds "
        "{floor_spaces}."
    ),
    # The words that `interpret` understands, separated by commas. A word may be in several lists.
    # First come the verbs, one list for each kind of choice.
    "interpret.roll": "roll, rolling, throw, die, dice, roll again, 🎲",
    "interpret.ride": "ride, move, lift, elevator",
    "interpret.load": "load, load one, load up, take, grab, pick up, into the lift, in the lift",
    "interpret.swap": "swap, exchange, trade, switch, replace",
    "interpret.express": "express, express ride, express lift",
    "interpret.again": "again, another, once more, one more, one more time, reroll, bonus",
    "interpret.place": "place, put, back, return, restock",
    "interpret.pass": "pass, skip, decline",
    # These mean a pass only in the phase that the key names.
    "interpret.pass_load": (
        "nothing, none, load nothing, take nothing, don't load, do not load, leave it"
    ),
    "interpret.pass_express": "no express, no express ride, skip express, skip the express, stay",
    "interpret.pass_bonus": (
        "end, end turn, end my turn, end the turn, pass the turn, done, don't roll, don't roll "
        "again"
    ),
    "interpret.yes": "yes, y, yeah, yep, yup, sure, ok, okay, 👍",
    "interpret.no": "no, n, nope, nah, 👎",
    "interpret.up": "up, back up, upwards, upstairs, higher, ↑, ⬆",
    "interpret.down": "down, back down, downwards, downstairs, lower, ↓, ⬇",
    "interpret.reception": "reception, lobby, ground, ground floor, zero",
    "interpret.floor_1": "one, first floor",
    "interpret.floor_2": "two, second floor",
    "interpret.floor_3": "three, third floor",
    "interpret.floor_4": "four, fourth floor",
    "interpret.floor_5": "five, fifth floor",
    "interpret.floor_6": "six, sixth floor",
    "interpret.floor_7": "seven, seventh floor",
    "interpret.floor_8": "eight, eighth floor",
    "interpret.floor_9": "nine, ninth floor",
    "interpret.floor_10": "ten, tenth floor",
    # These two nouns fit some kinds of choice, but select none when they stand alone.
    "interpret.floor": "floor, level, storey, st, nd, rd, th",
    "interpret.suitcase": "suitcase, suitcases, case, bag, luggage",
    "interpret.blue": "blue, blue one",
    "interpret.red": "red, red one",
    "interpret.yellow": "yellow, yellow one",
    "interpret.green": "green, green one",
    "interpret.mine": "mine, my, own, my own",
    # What may be joined to the end of a name, as in "Anns".
    "interpret.name_endings": "s",
    # These say which suitcase of a swap leaves the lift, and which one enters it.
    "interpret.swap_for": "for, with, against, →",
    "interpret.swap_out": "out, back, drop, drop off, leave, unload, give",
    "interpret.swap_in": "in",
    "interpret.swap_take": "take, grab, get, pick up, I want, I'd like, I would like",
    # These are ignored. Never list a word that can negate a sentence.
    "interpret.filler": (
        "I, I'll, I will, I'd, I would, I'm, let's, let me, we, please, pls, thanks, thank you, "
        "ok, okay, well, hmm, um, so, then, now, just, and, choose, pick, play, want, like, do, "
        "go, going, take, put, put one, the, a, an, it, 's, one of, to, on, onto, at, in, for, "
        "with, I think, I guess, send"
    ),
}
