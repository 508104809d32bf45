"""What the layers above need from `ai`, beyond its public names."""

from kofferlift.ai._arena.running import result_so_far
from kofferlift.ai._arena.schedule import required_multiple
from kofferlift.ai._arena.tournament import tournament_game
from kofferlift.ai._encoding import OBSERVATION_HIGH

__all__ = ["OBSERVATION_HIGH", "required_multiple", "result_so_far", "tournament_game"]
