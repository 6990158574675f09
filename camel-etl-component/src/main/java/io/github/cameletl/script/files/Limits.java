package io.github.cameletl.script.files;

/**
 * How much the Files area takes.
 *
 * @param readBytes the size of a file that is read into memory
 * @param expandedBytes the size of all that one archive expands to
 * @param entries the files and folders in one archive
 */
record Limits(long readBytes, long expandedBytes, int entries) {

    static final Limits STANDARD = new Limits(64L << 20, 2L << 30, 10_000);
}
