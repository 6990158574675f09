package io.github.cameletl.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The format of a task's file. Camel ETL converts it from and to CSV, untimed, so that the usual checks apply. */
record FileFormat(String extension) {

    static final FileFormat CSV = new FileFormat("csv");

    boolean isFixed() {
        return extension.equals("fixed");
    }

    /** The same rows in this format, written on first use. */
    Path fromCsv(Path home, Path csv) throws IOException {
        Path file = equals(CSV) ? csv : Path.of(csv + "." + extension);
        if (!Files.exists(file)) {
            convert(home, isFixed() ? "csv-to-fixed" : "csv-to-any", csv, file);
        }
        return file;
    }

    Path toCsv(Path home, Path file) throws IOException {
        if (equals(CSV)) {
            return file;
        }
        Path csv = Path.of(file + ".csv");
        convert(home, isFixed() ? "fixed-to-csv" : "any-to-csv", file, csv);
        return csv;
    }

    private static void convert(Path home, String job, Path input, Path output) throws IOException {
        Path jobs = home.resolve("jobs/formats");
        Process process = new ProcessBuilder(
                        home.resolveSibling("etl").toString(),
                        "run",
                        jobs.resolve(job + ".etl.yaml").toString(),
                        "-p",
                        "input=" + input,
                        "-p",
                        "output=" + output)
                .redirectErrorStream(true)
                .start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int exit = process.onExit().join().exitValue();
        Workspace.delete(jobs.resolve(".etl"));
        if (exit != 0) {
            throw new IOException(input + " could not be converted: " + log);
        }
    }
}
