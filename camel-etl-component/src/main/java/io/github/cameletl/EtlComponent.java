package io.github.cameletl;

import io.github.cameletl.engine.RunOptions;
import io.github.cameletl.engine.RunResult;
import io.github.cameletl.job.Job;
import io.github.cameletl.job.Origin;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.PropertiesHelper;
import org.jspecify.annotations.Nullable;

/** Runs the jobs that {@link JobRoutes} or job files have added to a Camel context. */
@Component(EtlComponent.SCHEME)
public class EtlComponent extends DefaultComponent {

    public static final String SCHEME = "etl";

    private final Jobs jobs = new Jobs();
    private final Events events = new Events();

    @Metadata(
            defaultValue = "true",
            description =
                    "Whether a job whose origin is a consumer loads what arrives. If not, it loads what is waiting each time it is run.")
    private boolean watch = true;

    /**
     * Runs a job, and any that it chains to, on the caller's thread. If its origin is a consumer and it is given no
     * body, it runs for all that is waiting there, and the result is the sum.
     *
     * @param exchange holds the rows of a job that has no origin of its own
     * @throws io.github.cameletl.job.InvalidJobException if the job or the options are wrong; any other failure is in
     *     the result
     */
    public RunResult run(String job, RunOptions options, @Nullable Exchange exchange) {
        Job found = jobs.get(job);
        boolean hasRows = options.replay() != null
                || (exchange != null && exchange.getMessage().getBody() != null);
        return found.origin().from() instanceof Origin.Endpoint origin && !hasRows
                ? Drain.run(this, found, origin, options)
                : runOnce(found, options, exchange);
    }

    RunResult runOnce(Job job, RunOptions options, @Nullable Exchange exchange) {
        return new Chain(getCamelContext(), jobs, events, options, exchange).run(job);
    }

    void announceFailure(Job job, RunOptions options, String reason) {
        EarlyFailure.announce(getCamelContext(), events, job, options, reason);
    }

    public boolean isWatch() {
        return watch;
    }

    public void setWatch(boolean watch) {
        this.watch = watch;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) throws Exception {
        EtlEndpoint endpoint = new EtlEndpoint(uri, this, remaining);
        endpoint.setParameters(PropertiesHelper.extractProperties(parameters, "parameter."));
        setProperties(endpoint, parameters);
        return endpoint;
    }

    Jobs jobs() {
        return jobs;
    }

    Events events() {
        return events;
    }
}
