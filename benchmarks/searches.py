"""Our searches beside OpenSpiel's and easyAI's: `python benchmarks/searches.py`.

Every timing is the processor time of the first search in a new process, after its imports, so no
cache is warm. The contestants take turns, must agree on the value, and each one's median counts.
"""

import statistics
import subprocess
import sys
import time

from contestants import CONTESTS

ROUNDS = 5


def time_once(contest: str, name: str) -> None:
    run = CONTESTS[contest][name]()
    start = time.process_time()
    value = run()
    print(time.process_time() - start, value)


def main() -> None:
    print("| Search | Contestant | Median | Speed, OpenSpiel = 1 |\n|---|---|---|---|")
    for contest, contestants in CONTESTS.items():
        times: dict[str, list[float]] = {name: [] for name in contestants}
        values = set()
        for name in [*contestants] * ROUNDS:
            printed = subprocess.check_output([sys.executable, __file__, contest, name])
            seconds, value = map(float, printed.split())
            times[name].append(seconds)
            values.add(value)
        assert len(values) == 1, f"the contestants disagree on {contest}: {values}"
        for name, taken in times.items():
            median, peer = statistics.median(taken), statistics.median(times["OpenSpiel"])
            print(f"| {contest} | {name} | {1000 * median:.0f} ms | {peer / median:.2f} |")


if __name__ == "__main__":
    time_once(*sys.argv[1:]) if sys.argv[1:] else main()
