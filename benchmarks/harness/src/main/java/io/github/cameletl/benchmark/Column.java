package io.github.cameletl.benchmark;

/** A field of a generated file, with the SQL type of the column that it is copied to. */
record Column(String name, Kind kind, String type) {}
