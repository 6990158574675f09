package io.github.cameletl.benchmark;

import java.util.List;
import java.util.stream.Stream;

/**
 * One line of the report.
 *
 * @param baselines the goal is measured against the fastest of these
 * @param beside also reported, with no goal
 */
record Workload(
        String name,
        Dbms dbms,
        int rows,
        Goal goal,
        Contender subject,
        List<Contender> baselines,
        List<Contender> beside) {

    List<Contender> contenders() {
        return Stream.of(List.of(subject), baselines, beside)
                .flatMap(List::stream)
                .toList();
    }

    Workload withRows(int count) {
        return new Workload(name, dbms, count, goal, subject, baselines, beside);
    }

    Workload against(Contender another) {
        return new Workload(
                name,
                dbms,
                rows,
                goal,
                subject,
                Stream.concat(baselines.stream(), Stream.of(another)).toList(),
                beside);
    }

    Workload beside(Contender another) {
        return new Workload(name, dbms, rows, goal, subject, baselines, List.of(another));
    }
}
