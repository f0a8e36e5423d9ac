"""The ids of the cells that the build adds around an exercise or a question."""


def check_id(key: str) -> str:
    """The grade id of an exercise's test cell."""
    return f"{key}-check"


def terms_id(key: str) -> str:
    """The id of the line that states the points."""
    return f"{key}-terms"
