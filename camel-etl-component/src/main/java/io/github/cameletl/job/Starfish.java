package io.github.cameletl.job;

/** The helper that scripts get. */
public interface Starfish {}
