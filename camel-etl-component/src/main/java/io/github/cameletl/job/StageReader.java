package io.github.cameletl.job;

import java.util.Collections;
import java.util.List;

/** Reads a job file's stages and their mappings. */
final class StageReader {

    private final Problems problems;

    StageReader(Problems problems) {
        this.problems = problems;
    }

    void read(Entry item, StageBuilder stage) {
        Section keys = new Section(item, Keys.STAGE, problems);
        keys.read(stage, entry -> stageKey(entry, keys, stage));
    }

    private void stageKey(Entry entry, Section keys, StageBuilder stage) {
        switch (entry.key()) {
            case "name" -> stage.name(entry.text());
            case "table" -> stage.table(entry.text());
            case "connection" -> stage.connection(entry.text());
            case "file" -> stage.file(entry.text());
            case "deliver" -> stage.deliver(entry.text());
            case "uri" -> stage.uri(entry.text());
            case "api" -> stage.api(entry.fixed());
            case "method" -> stage.method(entry.choice(Stage.Method.values()));
            case "headers" -> problems.readEach(entry.entries(), header -> stage.header(header.key(), header.text()));
            case "body" -> stage.body(entry.choice(Stage.Body.values()));
            case "batchSize" -> stage.batchSize(entry.integer());
            case "rejectOn" ->
                stage.rejectOn(
                        entry.oneOrMore().stream().mapToInt(Entry::integer).toArray());
            case "statement" -> stage.statement(entry.code("--").value());
            case "escapeFormulas" -> entry.ifTrue(stage::escapeFormulas);
            case "queue" -> stage.queue(dataset(entry));
            case "repeat" -> stage.repeat(dataset(entry));
            case "action" -> stage.action(entry.choice(Stage.Action.values()));
            case "match" -> stage.match(entry.names());
            case "map" ->
                problems.readEach(
                        entry.entries(), column -> stage.map(column.key(), mapping -> mapping(column, mapping)));
            case "autoLink" -> {
                if (entry.flag()) {
                    stage.autoLink();
                } else if (keys.get("map") == null) {
                    throw entry.refuse("is false and there is no 'map', so nothing would be written. Add 'map'.");
                }
            }
            case "ignore" -> stage.ignore(entry.names());
            case "clear" -> stage.clear(clear(entry));
            case "create", "allowMultiple", "omitBlank", "onlyIfDifferent", "skipIfAllBlank" ->
                entry.ifTrue(() -> stage.option(entry.keyAs(Stage.Option.values())));
            case "onBlank" -> stage.onBlank(entry.choice(StageBuilder.OnBlank.values()));
            case "id" -> stage.id(entry.text());
            case "condition" -> condition(entry, stage);
            case "xref" -> {
                Section xref = new Section(entry, Keys.XREF, problems);
                stage.xref(xref.require("list").text(), xref.require("key").text());
            }
            default -> CommonKeys.format(entry, stage);
        }
    }

    private static String dataset(Entry entry) {
        if (!entry.isFlag()) {
            return entry.text();
        }
        entry.requireTrue();
        return Stage.DEFAULT_DATASET;
    }

    private static Stage.Clear clear(Entry entry) {
        return switch (Names.fold(entry.fixed())) {
            case "true", "yes" -> Stage.Clear.ALL_OR_NOTHING;
            case "first" -> Stage.Clear.FIRST;
            case "false", "no" -> Stage.Clear.NEVER;
            default -> throw entry.refuseValue(Names.suggest(entry.fixed(), List.of("true", "first", "false")));
        };
    }

    private void condition(Entry entry, StageBuilder stage) {
        Section keys = new Section(entry.orShortFor("script"), Keys.CONDITION, problems);
        ConditionBuilder condition = stage.newCondition();
        keys.read(condition, key -> CommonKeys.script(key, condition));
    }

    private void mapping(Entry column, MappingBuilder mapping) {
        if (column.isNull()) {
            throw column.refuse("is given no source. Name an origin field, or write {value: null}.");
        }
        Section keys = new Section(column.orShortFor("field"), Keys.MAPPING, problems);
        keys.read(mapping, entry -> mappingKey(entry, keys, mapping));
    }

    private void mappingKey(Entry entry, Section keys, MappingBuilder mapping) {
        switch (entry.key()) {
            case "field" -> mapping.field(entry.text());
            case "value" -> mapping.value(entry.constant());
            case "script", "scriptFile", "bean" -> CommonKeys.script(entry, mapping);
            case "stage" -> mapping.stage(entry.text());
            case "xref" -> mapping.xref(entry.text(), keys.require("key").text());
            case "key" -> {
                if (keys.get("xref") == null) {
                    throw entry.refuse("is the field to look up in an xref list. Add 'xref', or use 'field'.");
                }
            }
            case "lookup" -> mapping.lookup(lookup -> lookup(entry, lookup));
            case "queued" -> mapping.queued(entry.text());
            case "now" -> {
                entry.requireTrue();
                mapping.now();
            }
            case "counter" -> counter(entry, mapping);
            case "values" ->
                problems.readEach(
                        entry.someEntries(),
                        pair -> mapping.values(Collections.singletonMap(pair.key(), pair.constant())));
            case "default" -> mapping.defaultValue(entry.constant());
            case "dateFormat" -> mapping.dateFormat(entry.text());
            default -> entry.ifTrue(() -> mapping.option(entry.keyAs(Mapping.Option.values())));
        }
    }

    private void lookup(Entry section, LookupBuilder lookup) {
        new Section(section, Keys.LOOKUP, problems).read(lookup, entry -> {
            switch (entry.key()) {
                case "table" -> lookup.table(entry.text());
                case "column" -> lookup.column(entry.text());
                case "match" -> problems.readEach(entry.someEntries(), pair -> lookup.match(pair.key(), pair.text()));
                case "connection" -> lookup.connection(entry.text());
                case "cache" -> entry.ifTrue(lookup::cache);
                default -> throw entry.unread();
            }
        });
    }

    private void counter(Entry entry, MappingBuilder mapping) {
        Section keys = new Section(entry, Keys.COUNTER, problems);
        Entry start = keys.get("start");
        Entry step = keys.get("step");
        mapping.counter(start == null ? 1 : start.number(), step == null ? 1 : step.number());
    }
}
