"""The German phrases. They are worded to need neither a player's gender nor a genitive name."""

GERMAN = {
    "seat.blue": "Blau",
    "seat.red": "Rot",
    "seat.yellow": "Gelb",
    "seat.green": "Grün",
    "seat.with_colour": "{name} ({colour})",
    "word.or": "oder",
    "word.and": "und",
    "to.floor": "in die {level}. Etage",
    "to.reception": "zur Rezeption",
    # These are in the accusative, because they are always the object of a sentence.
    "suitcase.own": "einen eigenen Koffer",
    "suitcase.other": "einen Koffer von {owner}",
    "state.roll": "{player} muss würfeln.",
    "state.ride": "{player} hat eine {pips} gewürfelt und muss mit dem Lift {to} fahren.",
    "state.may_load": "{player} darf in der {level}. Etage {suitcase} einladen oder passen.",
    "state.must_load": "{player} muss in der {level}. Etage {suitcase} einladen.",
    "state.must_pick": "{player} muss in der {level}. Etage einen fremden Koffer einladen.",
    "state.swap": (
        "{player} muss einen Koffer aus dem Lift gegen einen aus der {level}. Etage tauschen."
    ),
    "state.may_swap": (
        "{player} darf einen Koffer aus dem Lift gegen einen aus der {level}. Etage tauschen oder "
        "passen."
    ),
    "state.express": "{player} darf per Express zur Rezeption fahren oder passen.",
    "state.restock_last": "{player} muss noch einen Koffer auf eine Etage zurückstellen.",
    "state.restock": "{player} muss {count} Koffer auf die Etagen zurückstellen.",
    "state.bonus": "{player} darf noch einmal würfeln oder den Zug beenden.",
    "state.over": "{player} hat gewonnen.",
    "state.choices": "{player} muss wählen: {choices}.",
    "stop.resigned": "Die Partie wurde aufgegeben.",
    "stop.timeout": "Die Partie ist zu Ende, weil die Zeit abgelaufen ist.",
    "stop.abandoned": "Die Partie wurde abgebrochen.",
    "stop.other": "Die Partie wurde beendet: „{reason}“.",
    "stop_by.resigned": "{player} hat aufgegeben.",
    "stop_by.timeout": "{player} hat die Zeit überschritten.",
    "stop_by.abandoned": "{player} hat die Partie verlassen.",
    "stop_by.other": "{player} hat die Partie beendet: „{reason}“.",
    "you.suitcase": "einen deiner Koffer",
    "you.state.roll": "Du musst würfeln.",
    "you.state.ride": "Du hast eine {pips} gewürfelt und musst mit dem Lift {to} fahren.",
    "you.state.may_load": "Du darfst in der {level}. Etage {suitcase} einladen oder passen.",
    "you.state.must_load": "Du musst in der {level}. Etage {suitcase} einladen.",
    "you.state.must_pick": "Du musst in der {level}. Etage einen fremden Koffer einladen.",
    "you.state.swap": (
        "Du musst einen Koffer aus dem Lift gegen einen aus der {level}. Etage tauschen."
    ),
    "you.state.may_swap": (
        "Du darfst einen Koffer aus dem Lift gegen einen aus der {level}. Etage tauschen oder "
        "passen."
    ),
    "you.state.express": "Du darfst per Express zur Rezeption fahren oder passen.",
    "you.state.restock_last": "Du musst noch einen Koffer auf eine Etage zurückstellen.",
    "you.state.restock": "Du musst {count} Koffer auf die Etagen zurückstellen.",
    "you.state.bonus": "Du darfst noch einmal würfeln oder den Zug beenden.",
    "you.state.over": "Du hast gewonnen.",
    "you.state.choices": "Du musst wählen: {choices}.",
    "you.stop_by.resigned": "Du hast aufgegeben.",
    "you.stop_by.timeout": "Du hast die Zeit überschritten.",
    "you.stop_by.abandoned": "Du hast die Partie verlassen.",
    "you.stop_by.other": "Du hast die Partie beendet: „{reason}“.",
    "move.roll": "{player} würfelt eine {face}.",
    "move.roll_suitcase": "{player} würfelt das Koffersymbol.",
    "move.ride": "{player} fährt mit dem Lift {to}.",
    "move.load": "{player} lädt {suitcase} ein.",
    "move.swap": "{player} lädt {put_back} aus und dafür {take} ein.",
    "move.swap_alike": "{player} tauscht {suitcase} gegen einen gleichfarbigen.",
    "move.express": "{player} fährt per Express zur Rezeption.",
    "move.again": "{player} nutzt den Extrawurf.",
    "move.pass_load": "{player} lädt nichts ein.",
    "move.pass_express": "{player} verzichtet auf die Expressfahrt.",
    "move.pass_bonus": "{player} beendet den Zug.",
    "move.place": "{player} stellt einen Koffer in die {level}. Etage zurück.",
    "event.lift_up": "Der Lift fährt {to} hinauf.",
    "event.lift_down": "Der Lift fährt {to} hinunter.",
    "event.to_floor": "Ein Koffer von {owner} kommt in die {level}. Etage zurück.",
    "event.to_lift": "Ein Koffer von {owner} kommt in den Lift.",
    "event.to_delivered": "Ein Koffer von {owner} wird abgeliefert.",
    "event.to_returning": "{owner} gibt für das Trinkgeld einen Koffer ab.",
    "event.swapped": (
        "In der {level}. Etage verlässt ein Koffer von {put_back} den Lift, "
        "und einer von {take} kommt hinein."
    ),
    "event.tip": "{owner} bekommt ein Trinkgeld.",
    "event.turn": "{player} ist am Zug.",
    "event.won": "{player} gewinnt das Spiel.",
    "narrate.bonus_floor": "Das ist eine Bonusetage.",
    "narrate.empty_floor": "Dort wartet kein Koffer.",
    "narrate.alike": (
        "Der Lift ist voll mit einer Farbe, darum wird weder eingeladen noch getauscht."
    ),
    "narrate.lift_stays": "Der Lift ist leer und bleibt deshalb stehen.",
    "narrate.auto_express": (
        "Der Lift ist jetzt voll mit einer Farbe und fährt deshalb sofort zur Rezeption."
    ),
    "narrate.delivered": "Abgeliefert: {shares}.",
    "narrate.share": "{count} Koffer für {owner}",
    "narrate.nothing_delivered": "Er ist leer, also wird nichts abgeliefert.",
    "narrate.tips": "Das macht {tips} von {goal}.",
    "narrate.returning": "{owner} muss dafür {count} Koffer zurückstellen.",
    "narrate.too_late": "Das Spiel ist aus, bevor {owner} ein Trinkgeld bekommt.",
    "violation.game_over": "Das Spiel ist vorbei.",
    "violation.wrong_phase": "Das geht gerade nicht.",
    "violation.above_top_floor": "Für diesen Wurf gibt es nach oben nicht genug Etagen.",
    "violation.below_reception": "Tiefer als bis zur Rezeption fährt der Lift nicht.",
    "violation.reception_too_far": "Der Wurf reicht nicht bis zur Rezeption.",
    "violation.wrong_distance": "Der Lift fährt genau so viele Etagen, wie der Würfel zeigt.",
    "violation.must_swap": "Der Lift ist voll und gemischt beladen, also muss getauscht werden.",
    "violation.not_in_lift": "Im Lift steht kein Koffer dieser Farbe.",
    "violation.cannot_take": "In dieser Etage gibt es keinen Koffer dieser Farbe zum Tauschen.",
    "violation.must_take_own": (
        "In dieser Partie gilt: Wer einen eigenen Koffer vorfindet, muss ihn nehmen."
    ),
    "violation.lift_not_full": "Solange im Lift noch Platz ist, wird nicht getauscht.",
    "violation.must_load_own": (
        "In dieser Partie gilt: Wer einen eigenen Koffer vorfindet, muss ihn einladen."
    ),
    "violation.own_colour_only": (
        "Wer einen eigenen Koffer vorfindet, darf keinen fremden einladen."
    ),
    "violation.must_load": "Wer nur fremde Koffer vorfindet, darf nicht passen.",
    "violation.not_on_floor": "In dieser Etage gibt es keinen Koffer dieser Farbe zum Einladen.",
    "violation.no_such_floor": "Koffer kommen nur in die Etagen 1 bis 10 zurück.",
    "violation.floor_full": "Diese Etage ist voll.",
    "violation.must_spread": (
        "In dieser Partie gilt: Zuerst sind die Etagen dran, in denen diese Farbe noch fehlt."
    ),
    "violation.stopped": "Die Partie wurde beendet, es wird nicht mehr gezogen.",
    "violation.stale_revision": (
        "Inzwischen hat sich etwas getan. Sieh dir das Brett an und versuch es noch einmal."
    ),
    "violation.unreadable": "Das ist kein Zug. Wähle eine der Möglichkeiten.",
    "violation.wrong_seat": "Gerade ist jemand anderes dran. Bitte warte noch.",
    "violation.own_roll": "Was der Würfel zeigt, darf sich niemand aussuchen.",
    "violation.no_take_back": "Es gibt keine Wahl, die sich noch zurücknehmen lässt.",
    "violation.not_over": "Die Partie läuft noch, darum gibt es noch keine Revanche.",
    "refusal.tried": "„{label}“ wurde nicht gespielt.",
    "refusal.not_now_roll": "Gewürfelt wird gerade nicht.",
    "refusal.not_now_ride": "Der Lift kann gerade nicht fahren.",
    "refusal.not_now_load": "Eingeladen wird gerade nicht.",
    "refusal.not_now_swap": "Getauscht wird gerade nicht.",
    "refusal.not_now_express": "Die Expressfahrt steht gerade nicht zur Wahl.",
    "refusal.not_now_again": "Noch einmal würfeln geht gerade nicht.",
    "refusal.not_now_pass": "Passen geht gerade nicht.",
    "refusal.not_now_place": "Gerade ist kein Koffer zurückzustellen.",
    "refusal.accept_roll_first": "Für einen weiteren Wurf wähle zuerst „{label}“.",
    "refusal.only_express": "Eine normale Fahrt ist gerade nicht möglich.",
    "refusal.no_such_level": "Eine Etage {level} gibt es im Hotel nicht.",
    "refusal.already_there": "Dort steht der Lift schon, und bleiben darf er nicht.",
    "refusal.above_top_floor": (
        "In die {level}. Etage geht es nicht: Mit einer {pips} führe der Lift über die oberste "
        "hinaus."
    ),
    "refusal.reception_too_far": (
        "Die Rezeption liegt {distance} Etagen tiefer, der Würfel zeigt aber nur eine {pips}."
    ),
    "refusal.wrong_distance": (
        "Der Abstand zur {level}. Etage ist {distance}, der Würfel zeigt aber eine {pips}."
    ),
    "refusal.must_swap": "Der Lift ist voll, ein Koffer von {owner} passt nicht einfach dazu.",
    "refusal.must_swap_not_pass": (
        "{player} darf nicht passen, denn der Lift ist voll und gemischt beladen."
    ),
    "refusal.not_in_lift": "Im Lift steht kein Koffer von {put_back}.",
    "refusal.cannot_take": "In der {level}. Etage steht kein Koffer von {take} zum Tauschen.",
    "refusal.must_take_own": (
        "In dieser Partie darf {player} keinen Koffer von {take} nehmen, solange in der {level}. "
        "Etage ein eigener steht."
    ),
    "refusal.lift_not_full": (
        "Im Lift ist noch Platz, darum wird kein Koffer von {put_back} ausgetauscht."
    ),
    "refusal.must_load_own": (
        "In dieser Partie darf {player} nicht passen, solange in der {level}. Etage ein eigener "
        "Koffer steht."
    ),
    "refusal.own_colour_only": (
        "{player} darf keinen Koffer von {owner} einladen, solange dort ein eigener steht."
    ),
    "refusal.must_load": (
        "{player} darf nicht passen, denn in der {level}. Etage stehen nur fremde Koffer."
    ),
    "refusal.not_on_floor": "In der {level}. Etage steht kein Koffer von {owner}.",
    "refusal.no_such_floor": "An die Rezeption werden keine Koffer zurückgestellt.",
    "refusal.floor_full": "Die {level}. Etage ist voll.",
    "refusal.must_spread": (
        "In der {level}. Etage steht schon ein Koffer von {player}, und in dieser Partie gehen "
        "Etagen ohne einen vor."
    ),
    "instead.load": "Zur Wahl stehen Koffer von {owners}.",
    "instead.swap": "Hinaus darf ein Koffer von {put_back}, hinein einer von {take}.",
    "instead.place": "Der nächste darf in Etage {floors}.",
    "label.roll": "Würfeln",
    "label.roll_face": "Eine {face} würfeln",
    "label.roll_suitcase": "Das Koffersymbol würfeln",
    "label.ride": "{level}. Etage",
    "label.load": "Koffer von {owner} einladen",
    "label.swap": "Koffer: {put_back} raus, {take} rein",
    "label.express": "Expressfahrt",
    "label.again": "Noch mal würfeln",
    "label.pass_load": "Nichts einladen",
    "label.pass_express": "Keine Expressfahrt",
    "label.pass_bonus": "Zug beenden",
    "label.place": "In die {level}. Etage",
    "label.reception": "Rezeption",
    "label.pass": "Passen",
    "label.tips": "Trinkgeld",
    "label.delivered": "abgeliefert",
    "label.returning": "zurückzustellen",
    "board.lift_at_floor": "Der Lift steht in der {level}. Etage.",
    "board.lift_at_reception": "Der Lift steht an der Rezeption.",
    "board.empty": "leer",
    "board.cargo": "Ladung des Lifts: {owners}.",
    "board.floor": "{level}. Etage: {owners}.",
    "board.bonus_floor": "{level}. Etage (Bonus): {owners}.",
    "board.player": (
        "{player}: Trinkgeld {tips} von {goal}, abgeliefert {delivered}, "
        "zurückzustellen {returning}."
    ),
    "board.put_back": "Einen Koffer von {owner} ausladen",
    "board.take": "Einen Koffer von {owner} nehmen",
    "board.last_roll": "Letzter Wurf: {face}.",
    "board.last_roll_suitcase": "Letzter Wurf: das Koffersymbol.",
    "board.last_move": "Letzter Zug: {story}",
    "page.your_turn": "Du bist dran",
    "page.pick_suitcase": "Wähle jetzt den Koffer, gegen den du tauschst.",
    "page.pick_level": "Wähle jetzt das Ziel.",
    "page.cancel": "Abbrechen",
    "page.take_back": "Rückgängig",
    "page.rematch": "Revanche",
    "page.tips": "Trinkgelder",
    "page.log": "Spielverlauf",
    "page.marked": "Empfohlener Zug",
    "page.offline": "Der Server antwortet nicht. Bitte versuche es gleich noch einmal.",
    "option.players": "Zahl der Mitspielenden",
    "option.bonus_floors": "Etagen mit Extrawurf",
    "option.tips_to_win": "Trinkgelder bis zum Sieg",
    "option.must_take_own": "Eigene Koffer müssen mit",
    "option.auto_express": "Ein einfarbig voller Lift fährt sofort hinunter",
    "option.return_surplus": "Für ein Trinkgeld gehen alle abgelieferten Koffer zurück",
    "option.spread_restock": "Koffer kommen in Etagen ohne ihre Farbe zurück",
    "rules.goal": (
        "Bring deine Koffer mit dem Lift zur Rezeption des Hotels: Für je {per_tip} Koffer gibt "
        "es ein Trinkgeld. Wer zuerst {tips_to_win} Trinkgelder hat, gewinnt."
    ),
    "rules.goal.tips_to_win": (
        "Bring deine Koffer mit dem Lift zur Rezeption des Hotels: Für {per_tip} Koffer gibt es "
        "ein Trinkgeld. Wer es zuerst bekommt, gewinnt."
    ),
    "rules.setup": (
        "Zu jeder Farbe gehören {each} Koffer, anfangs steht in jeder Etage einer davon. Ihr teilt "
        "euch einen Lift, der {lift_spaces} Koffer fasst und an der Rezeption startet."
    ),
    "rules.players": "Gespielt wird reihum: {seats}.",
    "rules.roll": "Wenn du dran bist, würfelst du. Der Würfel zeigt 1 bis 5 oder einen Koffer.",
    "rules.ride": (
        "Bei einer Zahl fährst du genau so viele Etagen, nach deiner Wahl hinauf oder hinunter. "
        "Über die {top}. Etage geht es nicht hinaus; abwärts ist an der Rezeption Schluss, auch "
        "wenn Augen übrig sind."
    ),
    "rules.roll_suitcase": (
        "Der Koffer schickt einen beladenen Lift direkt zur Rezeption. Ein leerer bleibt stehen, "
        "und du darfst erneut würfeln."
    ),
    "rules.load_own": (
        "Hat der Lift noch Platz und hält dort, wo ein Koffer von dir wartet, darfst du ihn "
        "einladen oder stehen lassen."
    ),
    "rules.load_own.must_take_own": (
        "Hat der Lift noch Platz und hält dort, wo ein Koffer von dir wartet, musst du ihn "
        "einladen."
    ),
    "rules.load_other": "Warten dort nur andere Farben, musst du einen dieser Koffer mitnehmen.",
    "rules.swap": (
        "Kommt der Lift voll und gemischt an, musst du einen Koffer daraus gegen einen aus der "
        "Etage tauschen; beide dürfen dieselbe Farbe haben."
    ),
    "rules.swap.must_take_own": (
        "Kommt der Lift voll und gemischt an, musst du einen Koffer daraus gegen einen aus der "
        "Etage tauschen, und zwar gegen deinen eigenen, wenn dort einer steht."
    ),
    "rules.alike": (
        "Ist der Lift voll mit einer Farbe, wird nichts eingeladen und nichts getauscht. Ist es "
        "deine Farbe, darfst du vor deinem Wurf oder nach einem Halt per Express zur Rezeption "
        "fahren."
    ),
    "rules.alike.auto_express": (
        "Sobald der Lift voll mit einer Farbe ist, egal mit welcher, fährt er von selbst zur "
        "Rezeption."
    ),
    "rules.bonus_floors": (
        "Nach einem Halt in Etage {bonus_floors} darfst du einen Extrawurf machen."
    ),
    "rules.bonus_floors.bonus_floors": "Etagen mit Extrawurf gibt es nicht.",
    "rules.deliver": (
        "An der Rezeption wird der Lift geleert. Jeder Koffer zählt für seine Farbe, ganz gleich, "
        "wer gefahren ist."
    ),
    "rules.tip": (
        "Für {per_tip} abgelieferte Koffer gibt es ein Trinkgeld, und diese {per_tip} wandern "
        "zurück ins Hotel."
    ),
    "rules.tip.return_surplus": (
        "Für {per_tip} abgelieferte Koffer gibt es ein Trinkgeld, und alle deine abgelieferten "
        "wandern zurück ins Hotel."
    ),
    "rules.restock": (
        "Du verteilst sie beliebig auf Etagen mit freiem Platz; in jede passen {floor_spaces}."
    ),
    "rules.restock.spread_restock": (
        "Du verteilst sie auf Etagen mit freiem Platz, zuerst auf die ohne deine Farbe; in jede "
        "passen {floor_spaces}."
    ),
    "interpret.roll": (
        "würfeln, wuerfeln, würfle, wuerfle, würfel, wuerfel, würfele, wurf, werfen, nochmal "
        "würfeln, noch mal würfeln, 🎲"
    ),
    "interpret.ride": "fahren, fahre, fahr, fahrt, Lift, Aufzug, Fahrstuhl",
    "interpret.load": (
        "laden, lade, lad, einladen, nehmen, nehme, nehm, nimm, mitnehmen, in den Lift"
    ),
    "interpret.swap": (
        "tauschen, tausche, tausch, austauschen, wechseln, wechsle, ersetzen, ersetze, aus"
    ),
    "interpret.express": "Express, Expressfahrt, Express fahren, Express zur Rezeption fahren",
    "interpret.again": "nochmal, nochmals, noch mal, noch einmal, erneut, Extrawurf, Bonuswurf",
    "interpret.place": (
        "stellen, stelle, stell, zurück, zurueck, zurückstellen, zurueckstellen, legen, lege, "
        "leg, setzen, setze"
    ),
    "interpret.pass": "passen, passe, verzichten, verzichte, ablehnen",
    "interpret.pass_load": (
        "nichts, nix, keinen, keinen Koffer, nichts einladen, nichts laden, nichts mitnehmen, "
        "lade nichts, nicht einladen, nicht laden, stehen lassen"
    ),
    "interpret.pass_express": "kein Express, keinen Express, keine Expressfahrt, bleiben, bleibe",
    "interpret.pass_bonus": (
        "beenden, Zug beenden, beende den Zug, beende meinen Zug, fertig, bin fertig, nicht "
        "würfeln, nicht nochmal"
    ),
    "interpret.yes": "ja, j, jo, jep, jawohl, klar, gern, gerne, ok, okay, 👍",
    "interpret.no": "nein, n, nee, ne, nö, lieber nicht, 👎",
    "interpret.up": "hoch, rauf, hinauf, oben, aufwärts, aufwaerts, hochfahren, rauffahren, ↑, ⬆",
    "interpret.down": (
        "runter, hinunter, herunter, hinab, unten, abwärts, abwaerts, runterfahren, ↓, ⬇"
    ),
    "interpret.reception": "Rezeption, Empfang, Lobby, Erdgeschoss, EG, null",
    "interpret.floor_1": "eins, erste Etage, erster Stock, ersten Stock",
    "interpret.floor_2": "zwei, zweite Etage, zweiter Stock, zweiten Stock",
    "interpret.floor_3": "drei, dritte Etage, dritter Stock, dritten Stock",
    "interpret.floor_4": "vier, vierte Etage, vierter Stock, vierten Stock",
    "interpret.floor_5": "fünf, fuenf, fünfte Etage, fünfter Stock, fünften Stock",
    "interpret.floor_6": "sechs, sechste Etage, sechster Stock, sechsten Stock",
    "interpret.floor_7": "sieben, siebte Etage, siebter Stock, siebten Stock",
    "interpret.floor_8": "acht, achte Etage, achter Stock, achten Stock",
    "interpret.floor_9": "neun, neunte Etage, neunter Stock, neunten Stock",
    "interpret.floor_10": "zehn, zehnte Etage, zehnter Stock, zehnten Stock",
    "interpret.floor": "Etage, Stock, Stockwerk, Ebene, OG, te, ten",
    "interpret.suitcase": "Koffer, Gepäck",
    "interpret.blue": "blau, blaue, blauen, blauer",
    "interpret.red": "rot, rote, roten, roter",
    "interpret.yellow": "gelb, gelbe, gelben, gelber",
    "interpret.green": "grün, grüne, grünen, grüner, gruen, gruene, gruenen, gruener",
    "interpret.mine": "mein, meine, meinen, meiner, meins, eigenen, eigener, meinen eigenen",
    "interpret.name_endings": "s",
    "interpret.swap_for": "gegen, für, fuer, mit, durch, →",
    "interpret.swap_out": "raus, heraus, hinaus, aus, ausladen, zurück, zurueck",
    "interpret.swap_in": "rein, herein, hinein, ein, einladen",
    "interpret.swap_take": "nehmen, nehme, nehm, nimm, mitnehmen, will, ich möchte",
    "interpret.filler": (
        "ich, ich will, wir, bitte, danke, ok, okay, gut, na, hm, hmm, äh, also, dann, jetzt, "
        "mal, doch, einfach, gern, gerne, und, wähle, waehle, spiele, möchte, moechte, würde, "
        "nehme, nehm, nimm, nehmen, gehe, geh, gehen, der, die, das, den, dem, ein, eine, einen, "
        "ihn, es, 's, von, zu, zur, zum, in, im, ins, auf, nach, bis, an, mit, per"
    ),
}
