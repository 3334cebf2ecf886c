"""Drawing problems: one as a whole process, and each kind without a plot in bulk."""

import statistics

from yardstick import BYHAND, process_seconds, report, seconds, yardstick

import drills

EACH = 200

if __name__ == "__main__":
    unit, course = yardstick(), drills.Course()
    for kind in ("predicted-probability", "anova-table", "whole-study", "dendrogram"):
        taken = process_seconds([BYHAND, "drill", kind, "--solutions", "--seed", "1"])
        report(f"drill {kind}", taken / unit, 0.5)
    (problem,) = course.generate("wald-test", seed=1)
    report("mark", process_seconds([BYHAND, "mark", problem.id, "b=2.41"]) / unit, 0.5)

    plain = [each.name for each in course.kinds.values() if not each.plot]
    taken = process_seconds([BYHAND, "drill", *plain, "-n", "5000", "--seed", "1", "--json"], 1)
    report("each of 5,000 as JSON with solutions, whole process", taken / 5000 / unit, 0.001)
    times = {
        kind: seconds(lambda kind=kind: course.generate(kind, n=EACH), 3) / EACH / unit
        for kind in plain
    }
    report("each in bulk from Python, mean of the kinds", statistics.mean(times.values()), 0.001)
    print(f"{sum(x <= 0.001 for x in times.values())} of {len(times)} kinds are within 0.001")
    for kind in sorted(times, key=times.get)[-3:]:
        report(f"each in bulk, {kind}", times[kind], 0.001)
