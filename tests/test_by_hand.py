import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minimax_lab import alphabeta_with, practice, trace
from minimax_lab.classroom.by_hand import first_slip
from tests.games import RUSSELL_NORVIG

VALUES = {(): "3", (1,): "3", (2,): "<=2", (3,): "2"}
CUTS = {(2, 2), (2, 3)}


@pytest.mark.parametrize(
    ("values", "cuts", "at", "why"),
    [
        ({(1,): "12", (): "9"}, CUTS, (1,), "takes the lowest of what came back: 3, 12, 8"),
        ({(3,): ""}, CUTS, (3,), "next to need a value"),
        ({(2,): "≥2"}, CUTS, (2,), "points the other way"),
        ({}, {(2, 2)}, (2, 3), "MIN already has 2 here, and MAX has 3 elsewhere"),
        ({}, CUTS | {(1, 3)}, (1, 3), "MAX is not yet sure of anything"),
        ({}, CUTS | {(3, 3)}, (3, 3), "MIN has 5, and MAX has only 3"),
        ({}, CUTS | {(3, 1)}, (3, 1), "first child"),
    ],
)
def test_the_first_slip_is_found_and_explained(values, cuts, at, why):
    slip = first_slip(RUSSELL_NORVIG, VALUES | values, cuts)
    assert slip.at == at and why in slip.why


@settings(max_examples=12)
@given(st.integers(1, 3), st.integers(), st.booleans())
def test_a_right_trace_passes_in_either_convention(level, seed, fail_soft):
    game, values, cuts = practice(level, seed).position, {}, set()

    def copy_down(visit, path):
        values[path] = str(visit.value)
        cuts.update((*path, move) for move in visit.skipped)
        for child in visit.children:
            copy_down(child, (*path, child.move))

    copy_down(trace(alphabeta_with(fail_soft=fail_soft), game).root, ())
    assert cuts and first_slip(game, values, cuts) is None
    assert first_slip(game, values, set())
