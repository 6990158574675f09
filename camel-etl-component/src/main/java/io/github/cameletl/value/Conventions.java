package io.github.cameletl.value;

import io.github.cameletl.job.Format;
import io.github.cameletl.job.InvalidJobException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/**
 * How an origin spells numbers and times: its format's options, checked.
 *
 * @param dotMayGroup whether {@code 1.234} is in doubt, as it is in files from where the comma marks decimals
 * @param zone the zone of times that name none
 */
record Conventions(
        char decimalMark,
        boolean dotMayGroup,
        @Nullable Region region,
        @Nullable DatePattern pattern,
        ZoneId zone) {

    static Conventions of(Format format, @Nullable String dateFormat) {
        String locale = format.locale();
        String pattern = dateFormat == null ? format.dateFormat() : dateFormat;
        Region region = locale == null ? null : Region.of(locale);
        return new Conventions(
                region == null ? '.' : region.decimalMark(),
                region == null && ";".equals(format.delimiter()),
                region,
                pattern == null ? null : new DatePattern(pattern, region),
                zone(format.timeZone()));
    }

    /** The one instant at which a zone's clocks show a time. */
    static OffsetDateTime instant(LocalDateTime time, ZoneId zone) {
        if (zone instanceof ZoneOffset offset) {
            return time.atOffset(offset);
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        if (change != null) {
            String fault = change.isGap() ? "does not exist in " : "occurs twice in ";
            throw new BadValue(
                    time,
                    fault + zone + ", where the clocks change; give it an offset, or set timeZone on the origin to"
                            + " a fixed one such as " + change.getOffsetBefore());
        }
        return time.atZone(zone).toOffsetDateTime();
    }

    private static ZoneId zone(@Nullable String name) {
        try {
            return name == null ? ZoneOffset.UTC : ZoneId.of(name).normalized();
        } catch (DateTimeException e) {
            throw new InvalidJobException("timeZone \"" + name
                    + "\" is not known; use a region such as Europe/Berlin, an offset such as +02:00, or UTC");
        }
    }
}
