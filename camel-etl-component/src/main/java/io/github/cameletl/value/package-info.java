/**
 * Converts and checks values. A value is null or one of {@code String}, {@code Long}, {@code BigDecimal},
 * {@code Double}, {@code Float}, {@code Boolean}, {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime},
 * {@code OffsetDateTime}, {@code UUID}, {@code byte[]}, or a {@code List} or {@code Map} of values.
 */
@NullMarked
package io.github.cameletl.value;

import org.jspecify.annotations.NullMarked;
