class RefusedError(Exception):
    """An action that the rules do not allow. The message is for the person who tried it."""
