package io.github.cameletl.script.facade;

import io.github.cameletl.engine.ScriptContext;
import io.github.cameletl.script.files.FilesArea;

/** What the topics of the facade share. */
interface Topic {

    ScriptContext context();

    default FilesArea files() {
        return new FilesArea(context().job().folder().resolve("files"));
    }
}
