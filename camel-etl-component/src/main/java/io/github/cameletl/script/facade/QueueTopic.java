package io.github.cameletl.script.facade;

import io.github.cameletl.job.helper.DataTable;
import io.github.cameletl.job.helper.QueueMembers;
import io.github.cameletl.value.Json;
import org.jspecify.annotations.Nullable;

interface QueueTopic extends QueueMembers, Topic {

    @Override
    default @Nullable Object Queued(String field) {
        return context().queued(field);
    }

    @Override
    default String GetQueuedJSON(String dataset) {
        return Json.write(context().dataset(dataset));
    }

    @Override
    default String GetQueuedXML(String dataset) {
        return Datasets.xml(context().dataset(dataset));
    }

    @Override
    default DataTable GetQueuedDT(String dataset) {
        return DataTable.of(Datasets.records(context().dataset(dataset)));
    }

    @Override
    default void SetQueuedJSON(String json, String dataset) {
        context().dataset(dataset, Datasets.records(json.isBlank() ? null : Json.read(json)));
    }

    @Override
    default void SetQueuedDT(DataTable table, String dataset) {
        context().dataset(dataset, Datasets.records(table.rows()));
    }
}
