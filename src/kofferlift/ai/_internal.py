"""What the layers above need from `ai`, beyond its public names."""

from kofferlift.ai._encoding import OBSERVATION_HIGH
from kofferlift.ai._schedule import Schedule, schedule_for
from kofferlift.ai._tally import Tally
from kofferlift.ai._tournament import tallies

__all__ = ["OBSERVATION_HIGH", "Schedule", "Tally", "schedule_for", "tallies"]
