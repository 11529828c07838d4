"""What an exercise's check says."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


NOT_ATTEMPTED = Verdict(False, "Not attempted yet.")


def right(remark: str = "") -> Verdict:
    return Verdict(True, f"Right. {remark}".strip())


def not_yet(hint: str) -> Verdict:
    return Verdict(False, f"Not yet. {hint}")
