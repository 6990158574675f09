package io.github.cameletl.engine;

/** What a stage did with a row: its {@code #Action}. */
enum StageAction {
    INSERT("Insert"),
    UPDATE("Update"),
    DELETE("Delete"),
    /** There was nothing to do. */
    SKIP("Skip"),
    /** No record matched an update or a delete. */
    IGNORE("Ignore"),
    ERROR("Error");

    static final int COUNT = values().length;

    final String label;

    StageAction(String label) {
        this.label = label;
    }

    boolean wrote() {
        return this == INSERT || this == UPDATE || this == DELETE;
    }
}
