"""Reading what students type. An answer that could mean two things is refused, never guessed."""


def is_blank(answer: object) -> bool:
    """Whether an answer was left as it came."""
    return answer is None or answer is ... or str(answer).strip() in ("", "?", "...", "…")
