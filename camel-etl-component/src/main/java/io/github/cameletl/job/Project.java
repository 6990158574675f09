package io.github.cameletl.job;

import java.nio.file.Path;

/**
 * The jobs of one folder. They share xrefs and variables, which are stored under the project's name.
 *
 * @param folder holds {@code .etl/}, the embedded state
 */
public record Project(String name, Path folder) {

    /** The name of a project that does not name itself; a folder's name would change when it is moved. */
    public static final String DEFAULT_NAME = "default";
}
