package io.github.cameletl.engine;

import io.github.cameletl.engine.RowState.Result;
import io.github.cameletl.job.EtlException;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Names;
import io.github.cameletl.job.Script;
import io.github.cameletl.value.Json;
import io.github.cameletl.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a job's scripts, and is what they see: the current row, and the run around it. */
final class Scope implements ScriptContext, AutoCloseable {

    private final Request request;
    private final Transaction transaction;
    private final Report report;
    private final Ledger ledger;
    private final RunLog log;
    private final ScriptSql sql;
    private final List<String> stageNames;
    private final IdentityHashMap<Script, Scripts.Compiled> compiled = new IdentityHashMap<>();
    private final Scripts scripts;

    private @Nullable OriginView origin;
    private List<StageRunner> stages = List.of();
    private LongSupplier totalRows = () -> 0;
    private @Nullable RowState row;
    private @Nullable Ending ending;
    /** Whether the rows are only being tried, so that nothing outside the transaction may happen. */
    boolean trial;

    Scope(Request request, Ports ports, Ledger ledger, RunLog log) {
        this.request = request;
        this.ledger = ledger;
        this.log = log;
        transaction = ports.transaction();
        report = ports.report();
        sql = new ScriptSql(request, ports);
        stageNames = request.stageNames();
        ledger.guessKeysWith(this::upcomingKeys);
        scripts = ports.scripts().apply(this);
    }

    /** Finds every syntax error before any script runs. */
    void compile() {
        request.job().scripts().forEach(script -> compiled.put(script, scripts.compile(script)));
    }

    void bind(OriginView origin, LongSupplier totalRows) {
        this.origin = origin;
        this.totalRows = totalRows;
    }

    void bind(List<StageRunner> stages) {
        this.stages = stages;
    }

    void enter(RowState row) {
        this.row = row;
    }

    void leave() {
        row = null;
    }

    @Nullable
    Object run(Script script) {
        long start = System.nanoTime() - report.databaseNanos();
        try {
            Object result = Objects.requireNonNull(compiled.get(script)).run();
            transaction.throwIfPoisoned();
            return result;
        } catch (RuntimeException e) {
            transaction.throwIfPoisoned();
            throw e instanceof RowFault fault ? sql.blame(fault) : e;
        } finally {
            report.scriptNanos += System.nanoTime() - report.databaseNanos() - start;
        }
    }

    /** How a script outside the rows ended the job, if one did. */
    @Nullable
    Ending takeEnding() {
        Ending taken = ending;
        ending = null;
        return taken;
    }

    boolean hasExecutedSql() {
        return sql.hasExecuted();
    }

    int stageIndex(String name) {
        int index = Names.indexOf(stageNames, name);
        if (index < 0) {
            throw transaction.poison(
                    new EtlException("there is no stage \"" + name + "\". " + Names.suggest(name, stageNames)));
        }
        return index;
    }

    @Nullable
    Object id(RowState row, int stage) {
        Result result = row.results[stage];
        if (result != null && result.id() == Destination.UNKNOWN_ID) {
            stages.get(stage).destination.wantIds();
            throw transaction.poison(new Surprise(Surprise.Kind.LEARNED));
        }
        return result == null ? null : result.id();
    }

    /** A key field as read: the queued record's where a repeat stage has one of that name, else the origin's. */
    @Nullable
    Object field(String name) {
        RowState current = row("A field");
        int index = view().indexOf(name);
        Map<String, @Nullable Object> record = current.queued;
        boolean queued = record != null && (index < 0 || record.containsKey(name));
        return queued ? queued(name) : current.entry.row().values()[index];
    }

    boolean isOriginText(Object text) {
        return row != null && Arrays.asList(row.entry.row().values()).contains(text);
    }

    void setVariable(String name, @Nullable Object value) {
        ledger.note(Note.VARIABLE + name, Note.of(value));
    }

    void enqueue(RowState row, String name, Map<String, @Nullable Object> record) {
        List<Map<String, @Nullable Object>> records = row.datasets.get(name);
        if (records == null) {
            records = new ArrayList<>();
            row.dataset(name, records);
        }
        records.add(record);
    }

    /** Scripts mostly look up an origin field, so the field that holds this key tells which keys come next. */
    private List<String> upcomingKeys(String key) {
        RowState current = row;
        List<String> keys = new ArrayList<>();
        @Nullable
        Object[] values = current == null ? new Object[0] : current.entry.row().values();
        for (int field = 0; current != null && field < values.length && keys.isEmpty(); field++) {
            Object own = values[field];
            if (own != null && key.equals(Values.text(own))) {
                for (int i = current.index; i < current.window.size(); i++) {
                    Object value = current.window.entry(i).row().values()[field];
                    keys.add(value == null ? key : Values.text(value));
                }
            }
        }
        return keys;
    }

    private RowState row(String what) {
        if (row == null) {
            throw new RowFault(null, what + " needs a row. Use it in a mapping or in a row or stage operation.");
        }
        return row;
    }

    private OriginView view() {
        return Objects.requireNonNull(origin);
    }

    @Override
    public Job job() {
        return request.job();
    }

    @Override
    public boolean preview() {
        return request.preview();
    }

    @Override
    public @Nullable String parameter(String name) {
        return request.parameters().value(name);
    }

    @Override
    public @Nullable Object variable(String name) {
        String scripted = ledger.note(Note.VARIABLE + name);
        if (scripted != null) {
            return Note.value(scripted);
        } else if (name.equalsIgnoreCase("JobArgument")) {
            return request.options().argument();
        }
        return name.equalsIgnoreCase(LastRunDate.VARIABLE)
                ? LastRunDate.read(request, memory())
                : memory().variable(name);
    }

    @Override
    public Memory memory() {
        return ledger.overlay;
    }

    @Override
    public List<String> fieldNames() {
        return origin == null ? List.of() : origin.fields.names();
    }

    @Override
    public @Nullable Object origin(String field) {
        RowState current = row("An origin field");
        int index = view().indexOf(field);
        if (index >= 0) {
            return view().typed(current.entry.row(), index);
        } else if (field.equalsIgnoreCase(OriginView.ROW_HASH)) {
            return HexFormat.of().toHexDigits(current.entry.hash());
        }
        throw new RowFault(null, view().lacks(field));
    }

    @Override
    public long rowNumber() {
        return row == null ? 0 : row.number();
    }

    @Override
    public long totalRows() {
        try {
            return totalRows.getAsLong();
        } catch (EtlException e) {
            throw transaction.poison(e);
        }
    }

    @Override
    public String stageName() {
        return row == null || row.stage == RowState.NONE ? "" : stageNames.get(row.stage);
    }

    @Override
    public @Nullable Object stageValue(int stage, String name) {
        RowState current = row("A stage's value");
        if (stage < 0 || stage >= stages.size()) {
            throw new RowFault(
                    null, "there is no stage " + stage + ". Stages count from 0 to " + (stages.size() - 1) + ".");
        }
        Result result = current.results[stage];
        if (name.equalsIgnoreCase("#ID")) {
            Object id = id(current, stage);
            return id == null ? null : Values.text(id);
        } else if (name.equalsIgnoreCase("#Action")) {
            return result == null ? StageAction.SKIP.label : result.action().label;
        }
        List<String> columns = stages.get(stage).plan.names();
        int column = Names.indexOf(columns, name);
        if (column < 0) {
            throw new RowFault(null, "stage " + stage + " maps no \"" + name + "\". " + Names.suggest(name, columns));
        }
        Object value = result == null || result.values() == null ? null : result.values()[column];
        return value == Destination.OMIT ? null : value;
    }

    @Override
    public String errorMessage() {
        return row == null ? "" : row.error;
    }

    @Override
    public boolean errorSuppressed() {
        return row != null && row.suppressed;
    }

    @Override
    public void suppressError(boolean suppress) {
        RowState current = row("SuppressError");
        current.suppressed = suppress && !current.error.isEmpty();
    }

    @Override
    public @Nullable String returnValue() {
        return ledger.note(Note.RETURN_VALUE);
    }

    @Override
    public void returnValue(@Nullable String value) {
        ledger.note(Note.RETURN_VALUE, value);
    }

    @Override
    public void gotoStage(String name) {
        RowState current = row("GotoStage");
        if (!current.error.isEmpty()) {
            throw new RowFault(null, "GotoStage cannot go on with a row that has been rolled back.");
        }
        current.jump = stageIndex(name);
    }

    @Override
    public void gotoNextRow() {
        row("GotoNextRow").nextRow = true;
    }

    @Override
    public void gotoJob(String name) {
        ledger.note(Note.NEXT_JOB, name);
    }

    @Override
    public void endJob(String reason, boolean failure) {
        Ending end = new Ending(failure ? Status.FAILED : Status.COMPLETE, reason);
        if (row == null) {
            ending = end;
        } else {
            row.ending = end;
        }
    }

    @Override
    public void setLastRunDate(@Nullable Object date) {
        ledger.note(Note.LAST_RUN_DATE, LastRunDate.text(date == null ? ledger.started() : date));
    }

    @Override
    public Sql.Result query(String connection, Sql statement, int limit, boolean cached) {
        return sql.query(connection, statement, limit, cached);
    }

    @Override
    public long execute(String connection, Sql statement) {
        if (row != null) {
            row.touched = true;
        } else if (preview() && SqlTemplate.isDdl(statement.text())) {
            report.warn("The preview left out a script's statement that changes tables.");
            return 0;
        }
        return sql.execute(connection, statement, row != null);
    }

    @Override
    public List<Map<String, @Nullable Object>> dataset(String name) {
        List<Map<String, @Nullable Object>> records = row == null ? null : row.datasets.get(name);
        return records != null ? records : Note.records(ledger.note(Note.DATASET + name));
    }

    @Override
    public void dataset(String name, List<Map<String, @Nullable Object>> records) {
        if (row == null) {
            ledger.note(Note.DATASET + name, Json.write(records));
        } else {
            row.dataset(name, new ArrayList<>(records));
        }
    }

    @Override
    public @Nullable Object queued(String field) {
        Map<String, @Nullable Object> record = row("Queued").queued;
        if (record == null) {
            throw new RowFault(null, "Queued needs a stage that has \"repeat\".");
        }
        if (record.containsKey(field)) {
            return record.get(field);
        }
        // JSON records often leave out a field that is null.
        List<String> names = List.copyOf(record.keySet());
        int index = Names.indexOf(names, field);
        return index < 0 ? null : record.get(names.get(index));
    }

    @Override
    public String send(Letter letter) {
        if (preview()) {
            noteEffect("would send \"" + letter.subject() + "\" to " + String.join(", ", letter.to()));
            return "";
        }
        if (row == null) {
            return ledger.outbox.sendNow(letter, UUID.randomUUID().toString());
        }
        ledger.outbox.add(letter, ledger.runId() + "." + row.number());
        return "";
    }

    @Override
    public void log(System.Logger.Level level, String message) {
        log.script(level, message);
    }

    @Override
    public void onRollback(Runnable undo) {
        transaction.onRollback(undo);
    }

    @Override
    public boolean irreversible(String what) {
        if (preview() || trial) {
            noteEffect("would call " + what);
            return false;
        }
        if (row != null) {
            ledger.irreversible = what;
            report.slowdown("A row's script calls " + what + ", which cannot be taken back, so each row is "
                    + "written alone. Move the call to an operation before or after the rows if you can.");
            if (transaction.speculative()) {
                throw transaction.poison(new Surprise(Surprise.Kind.LEARNED));
            }
            report.atLeastOnce("a row's script calls " + what + ", which stays done when its row is rolled back.");
        }
        return true;
    }

    private void noteEffect(String note) {
        if (row != null) {
            row.note(note);
        } else {
            log.script(System.Logger.Level.INFO, "An operation " + note);
        }
    }

    @Override
    public void close() {
        scripts.close();
    }
}
