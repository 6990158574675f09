package io.github.cameletl.benchmark.camel;

import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.dataformat.csv.CsvDataFormat;
import org.apache.camel.impl.DefaultCamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Copies the file named by system property {@code input} into the PostgreSQL database at {@code url}. */
public final class CopyRoute extends RouteBuilder {

    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    public static void main(String[] args) throws Exception {
        Properties driver = new Properties();
        driver.setProperty("reWriteBatchedInserts", "true");
        try (SingleConnectionDataSource database = new SingleConnectionDataSource(System.getProperty("url"), true);
                CamelContext camel = new DefaultCamelContext();
                InputStream input = Files.newInputStream(Path.of(System.getProperty("input")))) {
            database.setConnectionProperties(driver);
            camel.getRegistry().bind("database", database);
            camel.setStreamCaching(false);
            camel.addRoutes(new CopyRoute());
            camel.start();
            try (ProducerTemplate template = camel.createProducerTemplate()) {
                template.sendBodyAndProperty("direct:copy", input, Exchange.CHARSET_NAME, "UTF-8");
            }
        }
    }

    @Override
    public void configure() {
        CsvDataFormat csv = new CsvDataFormat();
        csv.setLazyLoad(true);
        csv.setHeader("id,full_name,email,company,country,balance,signed_up,updated_at,active,notes");
        csv.setSkipHeaderRecord(true);

        // Without parametersCount the producer asks the driver to describe the statement for every row.
        from("direct:copy")
                .unmarshal(csv)
                .split(simple("${collate(1000)}"))
                .streaming()
                .stopOnException()
                .process(CopyRoute::convert)
                .to("sql:INSERT INTO customer VALUES (#, #, #, #, #, #, #, #, #, #)"
                        + "?dataSource=#database&batch=true&batchAutoCommitDisabled=true&parametersCount=10");
    }

    @SuppressWarnings("unchecked")
    private static void convert(Exchange exchange) throws InvalidPayloadException {
        List<List<String>> lines = exchange.getMessage().getMandatoryBody(List.class);
        exchange.getMessage().setBody(lines.stream().map(CopyRoute::customer).toList());
    }

    private static List<@Nullable Object> customer(List<String> cells) {
        return Arrays.<@Nullable Object>asList(
                Long.valueOf(cells.get(0)),
                cells.get(1),
                cells.get(2),
                cells.get(3),
                cells.get(4),
                new BigDecimal(cells.get(5)),
                LocalDate.parse(cells.get(6)),
                LocalDateTime.parse(cells.get(7), TIMESTAMP),
                Boolean.valueOf(cells.get(8)),
                cells.get(9).isEmpty() ? null : cells.get(9));
    }
}
