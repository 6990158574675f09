package io.github.cameletl.cli;

import io.github.cameletl.job.InvalidJobException;
import io.github.cameletl.job.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Values for a job's placeholders. */
final class ParameterOption {
    @Option(
            names = {"-p", "--parameter"},
            paramLabel = "NAME=VALUE",
            description = "Set a parameter of the job.")
    List<String> pairs = new ArrayList<>();

    Map<String, String> values() {
        Map<String, String> values = new HashMap<>();
        for (String pair : pairs) {
            int sign = pair.indexOf('=');
            // What is wrong is not shown, as it may be a password or a URL that holds one.
            if (sign < 1 || pair.startsWith("jdbc:")) {
                throw new InvalidJobException("Write each parameter as -p NAME=VALUE.");
            }
            String name = pair.substring(0, sign);
            if (values.put(name, pair.substring(sign + 1)) != null) {
                throw new InvalidJobException("The parameter \"" + name + "\" is given twice. Keep one.");
            }
        }
        return values;
    }

    /** The values that are meant for one of several jobs. */
    static Map<String, String> declared(Map<String, String> given, Job job) {
        Map<String, String> own = new HashMap<>(given);
        own.keySet().retainAll(job.parameters().keySet());
        return own;
    }

    static void checkKnown(Map<String, String> given, List<Job> jobs) {
        for (String name : given.keySet()) {
            if (jobs.stream().noneMatch(job -> job.parameters().containsKey(name))) {
                throw new InvalidJobException("No job has a parameter \"" + name + "\". Check its spelling.");
            }
        }
    }
}
