"""Work that is too big is refused, and work that is interrupted leaves nothing behind."""

import gc
import multiprocessing
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from minimax_lab import (
    Congklak,
    ConnectFour,
    Kalah,
    MinimaxPlayer,
    Nim,
    TreeGame,
    alphabeta,
    build_tree,
    check,
    count,
    draw,
    exam,
    match,
    minimax,
    score_heuristic,
    solve,
    store_difference,
    tournament,
    trace,
)  # fmt: skip
from minimax_lab.limits import NODE_LIMIT, is_hopeless

if sys.platform != "linux":
    pytest.skip("these use Linux's caps and timers", allow_module_level=True)

from tests.overloads import OVERLOADS


@pytest.mark.parametrize("name", OVERLOADS)
def test_too_much_is_refused_with_advice_under_a_cap_on_memory_and_time(name):
    command, root = [sys.executable, "-m", "tests.overloads", name], Path(__file__).parent.parent
    assert OVERLOADS[name][1] in subprocess.check_output(command, cwd=root, text=True)


def test_a_long_thin_tree_is_not_taken_for_a_huge_one():
    comb = [0, 1]
    for _ in range(190):
        comb = [0, comb]
    assert not is_hopeless(TreeGame(comb), 200, 400)
    assert not is_hopeless(Nim(3, 4, 5), 200, NODE_LIMIT)
    assert not is_hopeless(Congklak(), 7, NODE_LIMIT) and is_hopeless(Congklak(), 200, NODE_LIMIT)


def test_the_deepest_tree_is_read_in_every_form_and_used():
    brackets = TreeGame.parse("[" * 200 + "7" + "]" * 200)
    outline = TreeGame.parse(
        "\n".join(" " * depth + "-" for depth in range(200)) + "\n" + " " * 202 + "7"
    )
    edges = TreeGame.parse("\n".join(f"n{i} 1 n{i + 1}" for i in range(200)) + "\nn200 7")
    records = TreeGame.parse('{"children": [' * 200 + "7" + "]}" * 200)
    assert brackets == outline == edges == records == TreeGame.parse(str(brackets))
    assert minimax(brackets) == solve(brackets).value == 7 and len(build_tree(brackets)) == 201


def stubborn(position):
    while True:
        try:
            position.moves()
        except Exception:
            continue


def big_exam(folder):
    (folder / "roster.csv").write_text("id\n" + "\n".join(map(str, range(1, 5000))))
    exam(folder / "roster.csv", "seed", folder / "exam")


LONG_CALLS = {
    "parse": lambda _: TreeGame.parse("[" + "[1, 2], " * 400_000 + "]"),
    "build_tree": lambda _: build_tree(Nim(3, 4, 5)),
    "search": lambda _: alphabeta(Congklak(), 30),
    "count": lambda _: count(minimax, Congklak(), 30),
    "trace": lambda _: trace(minimax, Congklak(), 30, limit=10**7),
    "check": lambda _: [check(stubborn, "minimax") for _ in range(1000)],
    "solve": lambda _: solve(Kalah(9, 9), progress=False).value,
    "draw": lambda _: [draw(Nim(2, 2, 2), fold=False).png for _ in range(1000)],
    "match": lambda _: match(ConnectFour(), MinimaxPlayer(20), MinimaxPlayer(20)),
    "score": lambda _: score_heuristic(store_difference, Kalah(), 9, sample=10**4),
    "tournament": lambda _: tournament(
        {"a": MinimaxPlayer(20), "b": MinimaxPlayer(21)}, Congklak(), progress=False
    ),
    "exam": big_exam,
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_an_interrupt_leaves_everything_as_it_was(name, tmp_path):
    def state():
        threads = [thread for thread in threading.enumerate() if not thread.daemon]
        return sys.gettrace(), sys.getprofile(), gc.isenabled(), threads

    before, children = state(), multiprocessing.active_children()
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.4)
            LONG_CALLS[name](tmp_path)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
    assert state() == before and set(multiprocessing.active_children()) <= set(children)
    assert not list(tmp_path.glob(".*")) and not (tmp_path / "exam").exists()
    assert trace(alphabeta, TreeGame([[3, 5], [2, 9]])).leaves == 3
