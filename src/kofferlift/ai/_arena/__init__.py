"""Games between bots.

- `games` plays one game, and deals with a bot that fails.
- `schedule` says who sits where in each game of a tournament, and with which dice.
- `luck` rates the rolls of a game.
- `results` adds games up. Every figure of a `TournamentResult` is defined there.
- `running` plays a schedule's games, in this process or on an executor.
- `tournament` and `comparison` are the public functions built on these.
- `process_bot` speaks the bot protocol to another program, which `program` starts and ends.
"""
