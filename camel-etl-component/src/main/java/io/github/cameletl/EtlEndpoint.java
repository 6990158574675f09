package io.github.cameletl;

import java.util.Map;
import org.apache.camel.Category;
import org.apache.camel.Consumer;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/** Run ETL jobs, and receive the events that they raise. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = EtlComponent.SCHEME,
        title = "ETL",
        syntax = "etl:name",
        category = {Category.DATABASE, Category.TRANSFORMATION},
        headersClass = EtlConstants.class)
public class EtlEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {

    private static final String EVENTS = "events";

    @UriPath(description = "The name of a job, or events to consume the events of all jobs.")
    @Metadata(required = true)
    private String name;

    @UriParam(
            label = "producer",
            prefix = "parameter.",
            multiValue = true,
            description = "Values for the job's parameters.")
    private @Nullable Map<String, Object> parameters;

    @UriParam(label = "producer", description = "Starts from the first row, whatever an unfinished run has committed.")
    private boolean restart;

    @UriParam(label = "producer", description = "Goes on with a run that hit its stop limit, with a new allowance.")
    private boolean resume;

    @UriParam(label = "producer,script", description = "JavaScript to run for each message, in place of a job.")
    private @Nullable String script;

    @UriParam(
            label = "producer,script",
            description = "A file of JavaScript to run for each message, relative to the project's folder.")
    private @Nullable String scriptFile;

    @UriParam(
            label = "producer,script",
            description = "The folder of a script's project; the working directory by default.")
    private @Nullable String project;

    @UriParam(
            label = "producer,script",
            description = "The name of the DataSource bean that is a script's destination.")
    private @Nullable String dataSource;

    @UriParam(label = "consumer", description = "Consumes only the event with this id.")
    private @Nullable String event;

    @UriParam(
            label = "consumer,advanced",
            enums = "windows",
            description = "What a consumer of a job gets. A job's own route starts with its windows.")
    private @Nullable String emit;

    @UriParam(
            label = "consumer",
            secret = true,
            description =
                    "The URI of a folder, a mailbox or another consumer. The job runs for each arrival, and the route gets each result.")
    private @Nullable String inbox;

    EtlEndpoint(String uri, EtlComponent component, String name) {
        super(uri, component);
        this.name = name;
    }

    @Override
    public Producer createProducer() {
        if (name.equals(EVENTS)) {
            throw new IllegalArgumentException("etl:events can only be consumed. To run a job, use etl:JOB.");
        }
        return script == null && scriptFile == null ? new EtlProducer(this) : new ScriptProducer(this);
    }

    @Override
    public Consumer createConsumer(Processor processor) throws Exception {
        if (inbox == null && !name.equals(EVENTS) && !"windows".equals(emit)) {
            throw new IllegalArgumentException("A job cannot be consumed. Use etl:events for the events it raises.");
        }
        Consumer consumer = name.equals(EVENTS)
                ? new EventConsumer(this, processor, getComponent().events())
                : inbox != null
                        ? new InboxConsumer(this, processor, inbox)
                        : new WindowConsumer(this, processor, getComponent().jobs());
        configureConsumer(consumer);
        return consumer;
    }

    @Override
    public boolean isMultipleConsumersSupported() {
        return name.equals(EVENTS);
    }

    @Override
    public EtlComponent getComponent() {
        return (EtlComponent) super.getComponent();
    }

    public String getName() {
        return name;
    }

    public void setName(String name) {
        this.name = name;
    }

    public @Nullable Map<String, Object> getParameters() {
        return parameters;
    }

    public void setParameters(@Nullable Map<String, Object> parameters) {
        this.parameters = parameters;
    }

    public boolean isRestart() {
        return restart;
    }

    public void setRestart(boolean restart) {
        this.restart = restart;
    }

    public boolean isResume() {
        return resume;
    }

    public void setResume(boolean resume) {
        this.resume = resume;
    }

    public @Nullable String getEvent() {
        return event;
    }

    public void setEvent(@Nullable String event) {
        this.event = event;
    }

    public @Nullable String getInbox() {
        return inbox;
    }

    public void setInbox(@Nullable String inbox) {
        this.inbox = inbox;
    }

    public @Nullable String getEmit() {
        return emit;
    }

    public void setEmit(@Nullable String emit) {
        this.emit = emit;
    }

    public @Nullable String getScript() {
        return script;
    }

    public void setScript(@Nullable String script) {
        this.script = script;
    }

    public @Nullable String getScriptFile() {
        return scriptFile;
    }

    public void setScriptFile(@Nullable String scriptFile) {
        this.scriptFile = scriptFile;
    }

    public @Nullable String getProject() {
        return project;
    }

    public void setProject(@Nullable String project) {
        this.project = project;
    }

    public @Nullable String getDataSource() {
        return dataSource;
    }

    public void setDataSource(@Nullable String dataSource) {
        this.dataSource = dataSource;
    }
}
