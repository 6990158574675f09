package io.github.cameletl;

import io.github.cameletl.engine.RunResult;
import org.apache.camel.Message;

/** Puts a run's result on a message. */
final class ResultMessages {

    private ResultMessages() {}

    static void fill(Message message, RunResult result) {
        message.setBody(result);
        message.setHeader(EtlConstants.JOB, result.job());
        message.setHeader(EtlConstants.RUN_ID, result.runId());
        message.setHeader(EtlConstants.STATUS, result.status().toString());
        message.setHeader(EtlConstants.READ, result.read());
        message.setHeader(EtlConstants.WRITTEN, result.written());
        message.setHeader(EtlConstants.SKIPPED, result.skipped());
        message.setHeader(EtlConstants.REJECTED, result.rejected());
        message.setHeader(EtlConstants.DISCARDED, result.discarded());
    }
}
