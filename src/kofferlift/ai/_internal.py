"""What the layers above need from `ai`, beyond its public names."""

from kofferlift.ai._arena.running import result_so_far
from kofferlift.ai._arena.tournament import tournament_game
from kofferlift.ai._encoding import OBSERVATION_HIGH

__all__ = ["OBSERVATION_HIGH", "result_so_far", "tournament_game"]
