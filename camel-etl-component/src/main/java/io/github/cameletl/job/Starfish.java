package io.github.cameletl.job;

import io.github.cameletl.job.helper.FileMembers;
import io.github.cameletl.job.helper.JsonMembers;
import io.github.cameletl.job.helper.MessageMembers;
import io.github.cameletl.job.helper.QueueMembers;
import io.github.cameletl.job.helper.RowMembers;
import io.github.cameletl.job.helper.RunProperties;
import io.github.cameletl.job.helper.SqlMembers;
import io.github.cameletl.job.helper.StateMembers;
import io.github.cameletl.job.helper.TextMembers;

/** The helper that scripts get, in JavaScript and in Java. Only the run's own thread may call it. */
public interface Starfish
        extends RunProperties,
                RowMembers,
                StateMembers,
                SqlMembers,
                MessageMembers,
                TextMembers,
                FileMembers,
                JsonMembers,
                QueueMembers {}
