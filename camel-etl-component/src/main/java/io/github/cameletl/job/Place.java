package io.github.cameletl.job;

/**
 * Where something was said.
 *
 * @param source a file, or the part of a job that was built in Java
 * @param line from 1; 0 where there is no line
 */
record Place(String source, int line) {

    Place within(String part) {
        return new Place(source + ", " + part, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? source : source + ":" + line;
    }
}
