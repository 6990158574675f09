package io.github.cameletl.benchmark.spring;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.listener.SkipListener;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.ChunkOrientedStepBuilder;
import org.springframework.batch.infrastructure.item.ItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JdbcCursorItemReaderBuilder;
import org.springframework.batch.infrastructure.item.file.builder.FlatFileItemWriterBuilder;
import org.springframework.batch.infrastructure.support.transaction.ResourcelessTransactionManager;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.task.SyncTaskExecutor;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;

/**
 * Runs one step. It is set up by the system properties {@code step}, {@code url}, {@code table}, {@code columns},
 * {@code chunk}, {@code input} and {@code output}.
 */
public final class BatchJob {

    private final JobRepository repository = new ResourcelessJobRepository();
    private final Layout layout = Layout.parse(System.getProperty("columns"));
    private final String table = System.getProperty("table");
    private final int chunk = Integer.getInteger("chunk", 1000);
    private final DataSource database;

    private BatchJob(DataSource database) {
        this.database = database;
    }

    public static void main(String[] args) throws Exception {
        String url = System.getProperty("url");
        try (SingleConnectionDataSource database = new SingleConnectionDataSource(url, true)) {
            database.setConnectionProperties(driverOptions(url));
            database.setAutoCommit(false);
            new BatchJob(database)
                    .run(System.getProperty("step"), new Writers(database, url.startsWith("jdbc:mariadb:")));
        }
    }

    private static Properties driverOptions(String url) {
        Properties options = new Properties();
        if (url.startsWith("jdbc:postgresql:")) {
            options.putAll(Map.of("reWriteBatchedInserts", "true"));
        } else if (url.startsWith("jdbc:mariadb:")) {
            options.putAll(Map.of("useServerPrepStmts", "true", "cachePrepStmts", "true", "useBulkStmts", "true"));
        } else {
            options.putAll(Map.of("foreign_keys", "true", "jdbc.get_generated_keys", "false"));
        }
        return options;
    }

    private void run(String step, Writers writers) throws Exception {
        switch (step) {
            case "insert" -> launch(load(writers.insert(table, layout)).build());
            case "upsert" -> launch(load(writers.upsert(table, layout)).build());
            case "skip" -> skipping(load(writers.insert(table, layout)));
            case "crm" ->
                launch(load(writers.crm(layout, writers::keysOneByOne)).build());
            case "crm-batched" ->
                launch(load(writers.crm(layout, writers::keysInOneBatch)).build());
            case "children" -> launch(load(writers.children(layout)).build());
            case "lookup" -> launch(load(writers.lookup(layout)).build());
            case "export" -> launch(export());
            default -> throw new IllegalArgumentException("No step is called " + step);
        }
    }

    private ChunkOrientedStepBuilder<Item, Item> load(ItemWriter<Item> writer) {
        return new ChunkOrientedStepBuilder<Item, Item>("load", repository, chunk)
                .transactionManager(new JdbcTransactionManager(database))
                .reader(layout.reader(System.getProperty("input")))
                .writer(writer);
    }

    private void skipping(ChunkOrientedStepBuilder<Item, Item> step) throws Exception {
        try (Writer rejects = Files.newBufferedWriter(Path.of(System.getProperty("output")))) {
            rejects.write(layout.header() + "\n");
            SkipListener<Item, Item> listener = new SkipListener<>() {
                @Override
                public void onSkipInWrite(Item item, Throwable cause) {
                    try {
                        rejects.write(item.toCsv() + "\n");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }
            };
            launch(step.faultTolerant()
                    .skip(DataIntegrityViolationException.class)
                    .skipLimit(Integer.MAX_VALUE)
                    .skipListener(listener)
                    .build());
        }
    }

    private Step export() {
        return new ChunkOrientedStepBuilder<Item, Item>("export", repository, chunk)
                .transactionManager(new ResourcelessTransactionManager())
                .reader(new JdbcCursorItemReaderBuilder<Item>()
                        .name("query")
                        .dataSource(database)
                        .sql("SELECT * FROM " + table)
                        .connectionAutoCommit(false)
                        .fetchSize(chunk)
                        .verifyCursorPosition(false)
                        .rowMapper((row, number) -> layout.text(row))
                        .build())
                .writer(new FlatFileItemWriterBuilder<Item>()
                        .name("file")
                        .resource(new FileSystemResource(System.getProperty("output")))
                        .encoding("UTF-8")
                        .headerCallback(file -> file.write(layout.header()))
                        .lineAggregator(Item::toCsv)
                        .build())
                .build();
    }

    private void launch(Step step) throws Exception {
        TaskExecutorJobOperator operator = new TaskExecutorJobOperator();
        operator.setJobRepository(repository);
        operator.setTaskExecutor(new SyncTaskExecutor());
        JobExecution execution = operator.start(
                new JobBuilder("benchmark", repository).start(step).build(), new JobParameters());
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            IllegalStateException failure = new IllegalStateException("The job ended as " + execution.getStatus());
            execution.getAllFailureExceptions().forEach(failure::addSuppressed);
            throw failure;
        }
    }
}
