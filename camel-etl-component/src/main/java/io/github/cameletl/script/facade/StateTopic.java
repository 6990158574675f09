package io.github.cameletl.script.facade;

import io.github.cameletl.engine.RowFault;
import io.github.cameletl.job.helper.StateMembers;
import io.github.cameletl.value.Values;
import org.jspecify.annotations.Nullable;

interface StateTopic extends StateMembers, Topic {

    @Override
    default String GetSetting(String name) {
        return Facade.text(context().memory().variable(name));
    }

    @Override
    default void SaveSetting(String name, String value) {
        context().memory().putVariable(name, value);
    }

    @Override
    default String DeleteSetting(String name) {
        String value = GetSetting(name);
        context().memory().putVariable(name, null);
        return value;
    }

    @Override
    default void SetLastRunDate(@Nullable Object date) {
        context().setLastRunDate(Values.of(date));
    }

    @Override
    default void XRefWrite(String list, String oldId, String newId) {
        // Every later row without a key would find this entry.
        if (oldId.isEmpty()) {
            throw new RowFault(null, "XRefWrite got an empty old id for list \"" + list + "\"; test for that first");
        }
        context().memory().putXref(list, oldId, newId);
    }

    @Override
    default String XRefRead(String list, String oldId) {
        return Facade.text(context().memory().xref(list, oldId));
    }

    @Override
    default void XRefClear(String list) {
        context().memory().clearXrefs(list);
    }

    @Override
    default void XrefSetFlag(String list, String oldId, boolean flag) {
        context().memory().setFlag(list, oldId, flag);
    }

    @Override
    default boolean XrefGetFlag(String list, String oldId) {
        return context().memory().flag(list, oldId);
    }

    @Override
    default boolean XrefClearFlag(String list) {
        context().memory().clearFlags(list);
        return true;
    }
}
