package io.github.cameletl.job;

import java.util.ArrayList;
import java.util.List;

/** Finds what is contradictory within one stage. */
final class StageChecks {

    private final Stage stage;
    private final StageBuilder draft;
    private final Problems problems;

    StageChecks(Stage stage, StageBuilder draft, Problems problems) {
        this.stage = stage;
        this.draft = draft;
        this.problems = problems;
    }

    void run() {
        draft.checkNoneBlank(problems);
        draft.checkAtMostOne(problems, List.of("table", "file", "uri", "queue"));
        if (draft.lacks("uri")) {
            draft.forbid(
                    problems,
                    "a stage without a 'uri'",
                    "api",
                    "method",
                    "headers",
                    "body",
                    "batchSize",
                    "rejectOn",
                    "statement");
        }
        if (draft.lacks("file")) {
            draft.forbid(problems, "a stage without a 'file'", "deliver");
        }
        if (draft.has("table")) {
            forbidFormat("a table stage");
            checkAction();
            checkClear();
        } else if (draft.has("file")) {
            draft.forbidReading(problems, "a file stage");
            checkOnlyAdds("a file stage");
        } else if (draft.has("queue")) {
            forbidFormat("a queue stage");
            checkOnlyAdds("a queue stage");
        } else if (draft.has("uri")) {
            forbidFormat("an endpoint stage");
            checkOnlyAdds("an endpoint stage");
        } else if (draft.lacks("table", "file", "uri", "queue")) {
            problems.add(draft.place(), "The stage has nowhere to write. Add 'table', 'file', 'uri' or 'queue'.");
        }
        checkMappings();
    }

    private void forbidFormat(String subject) {
        draft.forbidLayout(problems, subject);
        draft.forbid(problems, subject, "dateFormat", "locale", "timeZone", "escapeFormulas");
    }

    private void checkOnlyAdds(String subject) {
        draft.forbid(problems, subject, "connection", "match", "create", "allowMultiple", "onlyIfDifferent");
        if (stage.action() != Stage.Action.INSERT) {
            problems.add(draft.at("action"), "Only a table stage can do other than insert. Remove 'action'.");
        }
        if (stage.clear() != Stage.Clear.NEVER) {
            problems.add(draft.at("clear"), "'clear' does not apply to " + subject + ". Remove it.");
        }
        if (stage.xref() != null && draft.lacks("id")) {
            problems.add(draft.at("xref"), "An xref records an id, and " + subject + " makes none. Add 'id'.");
        }
    }

    private void checkAction() {
        Stage.Action action = stage.action();
        if (!draft.has("action") && !draft.lacks("action")) {
            // The action was refused, so there is no telling what suits it.
            return;
        }
        String subject = "'action: " + Names.keyOf(action) + "'";
        if (action == Stage.Action.INSERT) {
            draft.forbid(problems, subject, "allowMultiple", "onlyIfDifferent");
        } else if (action == Stage.Action.DELETE || action == Stage.Action.INSERT_IF_ABSENT) {
            draft.forbid(problems, subject, "onlyIfDifferent");
        }
        if (action != Stage.Action.INSERT) {
            checkMatch(subject);
        } else if (!stage.match().isEmpty()) {
            problems.add(
                    draft.at("match"),
                    "An insert matches nothing. Remove 'match', or add an 'action': update, upsert, insertIfAbsent"
                            + " or delete.");
        }
    }

    private void checkMatch(String subject) {
        if (stage.match().isEmpty() && (draft.has("match") || draft.lacks("match"))) {
            problems.add(draft.at("action"), subject + " must find a record. Add 'match' with the columns that do.");
        }
        draft.checkDistinct(problems, "match", stage.match());
        List<String> mapped = mappedColumns();
        for (String column : stage.match()) {
            if (Names.indexOf(mapped, column) >= 0 || column.contains("{{")) {
                continue;
            }
            String what = "The match column '" + column + "' ";
            if (!stage.autoLink()) {
                problems.add(draft.at("match"), what + "gets no value. Add it to 'map', or add 'autoLink: true'.");
            } else if (Names.indexOf(stage.ignore(), column) >= 0) {
                problems.add(draft.at("match"), what + "gets no value. Add it to 'map', or take it out of 'ignore'.");
            }
        }
    }

    private void checkClear() {
        if (stage.clear() == Stage.Clear.NEVER) {
            return;
        }
        if (stage.action() == Stage.Action.UPDATE || stage.action() == Stage.Action.DELETE) {
            problems.add(
                    draft.at("clear"),
                    "'clear' would empty the table and leave nothing to " + Names.keyOf(stage.action())
                            + ". Remove it.");
        }
        if (stage.target() instanceof Stage.Table table && !table.connection().equals(Job.DESTINATION)) {
            problems.add(
                    draft.at("clear"),
                    "Only a table on the connection 'destination' can be cleared safely. Remove 'clear', or load"
                            + " this table in a job of its own.");
        }
    }

    private void checkMappings() {
        draft.checkDistinct(problems, "map", mappedColumns());
        boolean skips = false;
        for (int i = 0; i < stage.mappings().size(); i++) {
            MappingBuilder mapping = draft.mapping(i);
            skips |= mapping.has("skipIfBlank");
            if (mapping.has("queued") && !draft.has("repeat")) {
                problems.add(
                        mapping.at("queued"),
                        "'queued' reads the record that a repeat stage is on. Add 'repeat' to the stage.");
            }
        }
        if (!skips) {
            draft.forbid(problems, "a stage with no 'skipIfBlank' mapping", "onBlank", "skipIfAllBlank");
        }
    }

    private List<String> mappedColumns() {
        List<String> columns = new ArrayList<>();
        for (Mapping mapping : stage.mappings()) {
            columns.add(mapping.column());
        }
        return columns;
    }
}
