package io.github.cameletl.benchmark;

import java.util.List;

/**
 * One generated row. An empty cell stands for NULL.
 *
 * @param repeat whether it has the id of an earlier row
 */
record Line(List<String> cells, boolean repeat) {}
