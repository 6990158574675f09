package io.github.cameletl.recovery;

import io.github.cameletl.testing.Database;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A test of the contract that SQLite, PostgreSQL and MariaDB share. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(
        value = Database.class,
        names = {"SQLITE", "POSTGRESQL", "MARIADB"})
@interface OnEachDatabase {}
