package io.github.cameletl.script.facade;

import io.github.cameletl.job.helper.RowMembers;
import io.github.cameletl.job.helper.RunProperties;
import org.jspecify.annotations.Nullable;

interface RunTopic extends RunProperties, RowMembers, Topic {

    @Override
    default String ProjectName() {
        return context().job().project().name();
    }

    @Override
    default String JobName() {
        return context().job().name();
    }

    @Override
    default String CurrentStageName() {
        return context().stageName();
    }

    @Override
    default String TotalRows() {
        return Long.toString(context().totalRows());
    }

    @Override
    default String CurrentRow() {
        return Long.toString(context().rowNumber());
    }

    @Override
    default boolean PreviewMode() {
        return context().preview();
    }

    @Override
    default String ErrorMessage() {
        return context().errorMessage();
    }

    @Override
    default String ReturnValue() {
        return Facade.text(context().returnValue());
    }

    @Override
    default void ReturnValue(String value) {
        context().returnValue(value);
    }

    @Override
    default boolean SuppressError() {
        return context().errorSuppressed();
    }

    @Override
    default void SuppressError(boolean suppress) {
        context().suppressError(suppress);
    }

    @Override
    default String Origin(String field) {
        return Facade.text(context().origin(field));
    }

    @Override
    default @Nullable Object OriginData(String field) {
        return context().origin(field);
    }

    @Override
    default String GetStageValue(int stage, String name) {
        return Facade.text(context().stageValue(stage, name));
    }

    @Override
    default void GotoStage(String name) {
        context().gotoStage(name);
    }

    @Override
    default void GotoNextRow() {
        context().gotoNextRow();
    }

    @Override
    default void GotoJob(String name) {
        context().gotoJob(name);
    }

    @Override
    default void EndJob(String reason, boolean treatAsFailure) {
        context().endJob(reason, treatAsFailure);
    }
}
