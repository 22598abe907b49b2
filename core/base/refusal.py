"""The one exception that bad input raises."""


class Refusal(ValueError):
    """Input that cannot be fitted. The message is plain text: the cause, then what to do."""
