package io.github.cameletl.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a job asks of its endpoints that they cannot give. */
final class EndpointChecks {

    private final Job job;
    private final Draft onError;
    private final Problems problems;

    EndpointChecks(Job job, Draft onError, Problems problems) {
        this.job = job;
        this.onError = onError;
        this.problems = problems;
    }

    void run(OriginBuilder origin, List<StageBuilder> drafts) {
        if (job.origin().from() instanceof Origin.Http http) {
            checkApi(http.api(), origin);
        }
        for (int i = 0; i < drafts.size(); i++) {
            Stage stage = job.stages().get(i);
            StageBuilder draft = drafts.get(i);
            if (!(stage.target() instanceof Stage.Endpoint endpoint)) {
                continue;
            }
            checkApi(endpoint.api(), draft);
            checkStatement(endpoint, draft);
            if (job.statementOf(stage) != null) {
                draft.forbid(problems, "SQL on the destination", "batchSize", "headers", "method", "body", "rejectOn");
                if (stage.readsReply()) {
                    problems.add(draft.at("id"), "SQL gives no reply to take an id from. Use a table stage.");
                }
            } else {
                checkNoRollback(stage, drafts);
                checkBatch(endpoint, i, draft);
            }
        }
    }

    private void checkApi(@Nullable String name, Draft draft) {
        if (name != null && !name.isBlank() && !job.apis().containsKey(name)) {
            problems.add(
                    draft.at("api"),
                    "There is no API '" + name + "'. "
                            + (job.apis().isEmpty()
                                    ? "Add it to 'apis'."
                                    : Names.suggest(name, job.apis().keySet())));
        }
    }

    private void checkStatement(Stage.Endpoint endpoint, StageBuilder draft) {
        if (!endpoint.uri().startsWith("jdbc:")) {
            draft.forbid(problems, "an endpoint other than jdbc:", "statement");
        } else if (draft.lacks("statement")) {
            problems.add(
                    draft.at("uri"), "A jdbc: endpoint needs SQL to run. Add 'statement', with :?column for values.");
        }
    }

    private void checkNoRollback(Stage sender, List<StageBuilder> drafts) {
        String reason = "Stage '" + sender.name() + "' cannot take back what it has sent, so ";
        if (job.onError().action() == ErrorPolicy.Action.DISCARD_TRANSACTION) {
            problems.add(onError.at("action"), reason + "no transaction can be discarded. Use discardRecord.");
        }
        for (int i = 0; i < drafts.size(); i++) {
            if (job.stages().get(i).clear() == Stage.Clear.ALL_OR_NOTHING) {
                problems.add(
                        drafts.get(i).at("clear"), reason + "the run cannot be all or nothing. Use 'clear: first'.");
            }
        }
    }

    private void checkBatch(Stage.Endpoint endpoint, int index, StageBuilder draft) {
        draft.checkAtLeast(problems, "batchSize", endpoint.batchSize(), 1);
        if (endpoint.batchSize() == null) {
            return;
        }
        draft.forbid(problems, "a stage with 'batchSize'", "repeat", "statement");
        if (index > 0) {
            problems.add(
                    draft.at("batchSize"),
                    "A batch would hold rows that an earlier stage has yet to accept. Make this the first stage, or"
                            + " remove 'batchSize'.");
        }
    }
}
