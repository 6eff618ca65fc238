"""The replies that a worker's thought becomes, for a person who has asked for help."""

from mendikot_protocol.replies import Coaching, Hint, Reply, Why
from mendikot_shared.study.reasons import Reason

from ..workers.worker import COACH, Thought


def advice(kind: str, position: int, thought: Thought) -> Reply:
    """`kind` is HINT or COACH."""
    if kind == COACH:
        return Coaching(position, _whys(thought.judgement.warnings), _whys(thought.judgement.praise))
    why = Why(thought.why.code, thought.why.values) if thought.why else None
    return Hint(position, thought.move, thought.reason, thought.values, why)


def _whys(reasons: dict[str, Reason]) -> dict[str, Why]:
    return {move: Why(reason.code, reason.values) for move, reason in reasons.items()}
