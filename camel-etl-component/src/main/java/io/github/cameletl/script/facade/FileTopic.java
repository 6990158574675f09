package io.github.cameletl.script.facade;

import io.github.cameletl.job.helper.FileMembers;

interface FileTopic extends FileMembers, Topic {

    @Override
    default boolean FileExists(String name) {
        return files().exists(name);
    }

    @Override
    default String ReadFile(String name) {
        return files().read(name);
    }

    @Override
    default boolean WriteFile(String name, String text) {
        return isLeftOut("WriteFile") || files().write(name, text);
    }

    @Override
    default boolean MoveFile(String from, String to) {
        return isLeftOut("MoveFile") || files().move(from, to);
    }

    @Override
    default boolean CopyFile(String from, String to) {
        return isLeftOut("CopyFile") || files().copy(from, to);
    }

    @Override
    default boolean DeleteFile(String name) {
        return isLeftOut("DeleteFile") || files().delete(name);
    }

    @Override
    default boolean ExtractZipToDirectory(String zip, String folder) {
        return isLeftOut("ExtractZipToDirectory") || files().extract(zip, folder);
    }

    @Override
    default boolean CreateZipFromDirectory(String folder, String zip) {
        return isLeftOut("CreateZipFromDirectory") || files().zip(folder, zip);
    }

    private boolean isLeftOut(String member) {
        return !context().irreversible(member);
    }
}
