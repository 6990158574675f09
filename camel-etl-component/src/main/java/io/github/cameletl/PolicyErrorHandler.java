package io.github.cameletl;

import io.github.cameletl.engine.BadRow;
import io.github.cameletl.engine.Dispatch;
import io.github.cameletl.engine.TransientFailure;
import io.github.cameletl.job.ErrorPolicy;
import io.github.cameletl.job.Names;
import org.apache.camel.ErrorHandlerFactory;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.reifier.errorhandler.ErrorHandlerReifier;
import org.apache.camel.spi.ErrorHandler;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;

/**
 * The error handler of a job's route. It applies the job's policy to each bad row and redelivers the window, which
 * goes on after that row. It also redelivers a window that a deadlock or a lost connection has undone.
 */
final class PolicyErrorHandler extends ServiceSupport implements ErrorHandler {

    private final ErrorPolicy policy;
    private final Processor output;

    private PolicyErrorHandler(ErrorPolicy policy, Processor output) {
        this.policy = policy;
        this.output = output;
    }

    static ErrorHandlerFactory of(ErrorPolicy policy) {
        ErrorHandlerReifier.registerReifier(Factory.class, (route, factory) -> new Reifier(route, (Factory) factory));
        return new Factory(policy);
    }

    @Override
    public void process(Exchange exchange) {
        do {
            try {
                output.process(exchange);
            } catch (Exception | Error e) {
                // An error that got past would leave the exchange in flight, and every shutdown waiting for it.
                exchange.setException(e);
            }
        } while (exchange.getException() != null && handle(exchange));
    }

    /** Returns whether the window is to be redelivered. */
    private boolean handle(Exchange exchange) {
        Dispatch window = exchange.getProperty(WindowConsumer.DISPATCH, Dispatch.class);
        Exception failure = exchange.getException();
        try {
            if (failure instanceof BadRow bad) {
                apply(window, bad);
            } else if (failure instanceof TransientFailure passing && !window.isDone()) {
                window.retry(passing);
            } else {
                return false;
            }
        } catch (RuntimeException e) {
            exchange.setException(e);
            return false;
        }
        exchange.setException(null);
        return true;
    }

    private void apply(Dispatch window, BadRow bad) {
        if (window.isPreview()) {
            // A preview shows every bad row.
            window.reject(bad);
            return;
        }
        switch (policy.action()) {
            case ABORT -> window.abort(bad);
            case DISCARD_RECORD -> window.reject(bad);
            case DISCARD_TRANSACTION -> {
                window.reject(bad);
                window.doom();
            }
        }
        Long limit = policy.stopLimit();
        if (limit != null && window.rejected() > limit) {
            window.stop(bad.getMessage() + " That is more rejected rows than the stop limit of " + limit + ".");
        }
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(output);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(output);
    }

    @Override
    public String toString() {
        return "EtlErrorHandler[" + Names.keyOf(policy.action()) + "]";
    }

    private record Factory(ErrorPolicy policy) implements ErrorHandlerFactory {
        @Override
        public boolean supportTransacted() {
            return false;
        }

        @Override
        public ErrorHandlerFactory cloneBuilder() {
            return this;
        }
    }

    private static final class Reifier extends ErrorHandlerReifier<Factory> {
        Reifier(Route route, Factory factory) {
            super(route, factory);
        }

        @Override
        public Processor createErrorHandler(Processor output) {
            return new PolicyErrorHandler(definition.policy(), output);
        }
    }
}
