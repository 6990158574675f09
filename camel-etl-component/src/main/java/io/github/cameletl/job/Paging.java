package io.github.cameletl.job;

/** How an HTTP service leads from one page to the next. */
public sealed interface Paging {

    /** Reads one page, whatever more the reply offers. */
    record None() implements Paging {}

    /** Follows the {@code Link} header's {@code rel="next"}. */
    record LinkHeader() implements Paging {}

    /** Follows the address at a JSONPath of the reply. */
    record Next(String path) implements Paging {}

    /** Sends the value at a JSONPath of the reply back as a query parameter. */
    record Cursor(String path, String parameter) implements Paging {}

    /** Sends the number of records so far as a query parameter, until a page is empty. */
    record Offset(String parameter) implements Paging {}

    /** Counts a query parameter up from {@code first}, until a page is empty. */
    record Page(String parameter, long first) implements Paging {}
}
