package io.github.cameletl;

import io.github.cameletl.job.Job;
import io.github.cameletl.job.JobFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.annotations.RoutesLoader;
import org.apache.camel.support.RoutesBuilderLoaderSupport;

/** Lets Camel load {@code *.etl.yaml} files as it loads other route files. */
@RoutesLoader(JobRoutesLoader.EXTENSION)
public final class JobRoutesLoader extends RoutesBuilderLoaderSupport {

    static final String EXTENSION = "etl.yaml";

    @Override
    public String getSupportedExtension() {
        return EXTENSION;
    }

    @Override
    public RoutesBuilder loadRoutesBuilder(Resource resource) throws IOException {
        JobRoutes routes = new JobRoutes(load(resource));
        routes.setResource(resource);
        return routes;
    }

    private static Job load(Resource resource) throws IOException {
        java.net.URI uri = resource.getURI();
        if (uri != null && "file".equals(uri.getScheme()) && !uri.isOpaque()) {
            return JobFile.load(Path.of(uri));
        }
        try (InputStream in = resource.getInputStream()) {
            return JobFile.load(
                    new String(in.readAllBytes(), StandardCharsets.UTF_8), resource.getLocation(), Path.of(""));
        }
    }
}
