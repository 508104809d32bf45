"""What the command needs from `engine`, beyond its public name."""

from kofferlift.engine._jsonrpc import INTERNAL_ERROR, INVALID_PARAMS, RpcError, read_lines, replies
from kofferlift.engine._methods import METHODS

__all__ = ["INTERNAL_ERROR", "INVALID_PARAMS", "METHODS", "RpcError", "read_lines", "replies"]
