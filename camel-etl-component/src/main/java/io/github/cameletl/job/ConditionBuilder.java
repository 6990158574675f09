package io.github.cameletl.job;

/** The script that decides whether a stage runs. */
final class ConditionBuilder extends ScriptBuilder<ConditionBuilder> {

    ConditionBuilder(Place place) {
        super(place);
    }

    @Override
    ConditionBuilder self() {
        return this;
    }
}
