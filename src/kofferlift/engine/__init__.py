"""The rules as JSON-RPC 2.0, for programs in any language."""

__all__: list[str] = []
