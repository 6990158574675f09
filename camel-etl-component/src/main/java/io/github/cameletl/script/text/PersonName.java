package io.github.cameletl.script.text;

import static io.github.cameletl.script.text.NameWords.isParticle;

import io.github.cameletl.engine.RowFault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a person's name, written as "First Last" or "Last, First". Each part keeps the spelling that it came in. */
public final class PersonName {

    private static final Pattern NICKNAME =
            Pattern.compile("\\([^()]*+\\)|\\[[^\\[\\]]*+]|[\"“][^\"“”]*+[\"”]|(?<!\\S)['‘][^'‘’]++['’](?![^\\s,])");
    private static final Pattern WORD = Pattern.compile("[^\\s\\p{Z}]+");

    /** The runs of words between commas, none empty. Each step takes its words out. */
    private final List<List<String>> groups = new ArrayList<>();

    private final List<String> titles = new ArrayList<>();
    private final Deque<String> pedigrees = new ArrayDeque<>();
    private final Deque<String> degrees = new ArrayDeque<>();
    private final List<String> given = new ArrayList<>();
    private final List<String> family = new ArrayList<>();

    /** Only then does the case of a word say anything about it. */
    private final boolean mixedCase;

    private PersonName(String full) {
        mixedCase = !NameWords.isUpperCase(full) && !NameWords.isLowerCase(full);
        for (String group : NICKNAME.matcher(full).replaceAll(" ").split(",", -1)) {
            List<String> words = new ArrayList<>();
            for (Matcher word = WORD.matcher(group); word.find(); ) {
                words.add(word.group());
            }
            if (!words.isEmpty()) {
                groups.add(words);
            }
        }
        if (!groups.isEmpty()) {
            takeSuffixes();
            takeNames();
        }
    }

    /**
     * One part of a name, or the empty text if the name has none.
     *
     * @param part Title, First, Middle, Last, Pedigree or Degree, in any case
     */
    public static String part(String full, String part) {
        if (full.length() > 1000) {
            throw new RowFault(null, "a name of " + full.length() + " characters is too long to parse, limit 1000");
        }
        PersonName name = new PersonName(full);
        int first = Math.min(1, name.given.size());
        return switch (part.strip().toLowerCase(Locale.ROOT)) {
            case "title" -> String.join(" ", name.titles);
            case "first" -> String.join(" ", name.given.subList(0, first));
            case "middle" -> String.join(" ", name.given.subList(first, name.given.size()));
            case "last" -> String.join(" ", name.family);
            case "pedigree" -> String.join(" ", name.pedigrees);
            case "degree" -> String.join(", ", name.degrees);
            default ->
                throw new RowFault(
                        null,
                        "\"" + part + "\" is not a part of a name; use Title, First, Middle, Last, Pedigree or Degree");
        };
    }

    /** Works from the end, since the suffixes may also stand before the comma, as in "King Jr., Martin". */
    private void takeSuffixes() {
        for (int index = groups.size() - 1; index >= 0; index--) {
            List<String> words = groups.get(index);
            while (!words.isEmpty() && takeSuffix(index, words)) {
                words.remove(words.size() - 1);
            }
            if (words.isEmpty()) {
                groups.remove(index);
            }
        }
    }

    private boolean takeSuffix(int index, List<String> words) {
        String word = words.get(words.size() - 1);
        boolean alone = words.size() == 1;
        if (alone && index == 0) {
            return false;
        }
        // After anything less than a whole name, "J.D." and "V" are initials.
        boolean afterWholeName = alone
                ? index > 1 || names(groups.get(0)) > 1
                : names(words) > 2 || index > 1 || (index == 1 && names(groups.get(0)) > 1 && allDegrees(words));
        if (NameWords.isPedigree(word) || (afterWholeName && NameWords.isNumeral(word))) {
            pedigrees.addFirst(word);
            return true;
        }
        boolean capitals = mixedCase && NameWords.isUpperCase(word);
        boolean marked = capitals || word.contains(".") || (alone && NameWords.isUpperCase(word));
        if (NameWords.isDegree(word)
                || (afterWholeName && marked && NameWords.isShortDegree(word))
                || (afterWholeName && alone && capitals && NameWords.isAcronym(word))) {
            degrees.addFirst(word);
            return true;
        }
        return false;
    }

    private static long names(List<String> words) {
        return words.stream().filter(word -> !isParticle(word)).count();
    }

    private static boolean allDegrees(List<String> words) {
        return words.stream().allMatch(word -> NameWords.isDegree(word) || NameWords.isShortDegree(word));
    }

    private void takeNames() {
        List<String> words = groups.get(0);
        takeTitles(words, 1);
        if (groups.size() == 1) {
            int start = familyStart(words);
            given.addAll(words.subList(0, start));
            family.addAll(words.subList(start, words.size()));
            return;
        }
        for (List<String> group : groups.subList(1, groups.size())) {
            takeTitles(group, 0);
            given.addAll(group);
        }
        family.addAll(words);
        // Catalogues put the particle last: "Beethoven, Ludwig van".
        while (given.size() > 1 && leadsFamily(given.get(given.size() - 1))) {
            family.add(0, given.remove(given.size() - 1));
        }
    }

    private void takeTitles(List<String> words, int keep) {
        while (words.size() > keep
                && (NameWords.isTitle(words.get(0)) || (!titles.isEmpty() && NameWords.joinsTitles(words.get(0))))) {
            titles.add(words.remove(0));
        }
    }

    private int familyStart(List<String> words) {
        int last = words.size() - 1;
        if (last == 0) {
            return titles.isEmpty() ? 1 : 0;
        }
        if (leadsFamily(words.get(0))) {
            return 0;
        }
        for (int i = 1; i < last; i++) {
            String word = words.get(i);
            if (isParticle(word) || leadsFamily(word)) {
                return i;
            }
            if (i > 1 && mixedCase && NameWords.joinsFamilies(word)) {
                return i - 1;
            }
        }
        return last;
    }

    /** A lower-case particle is never a given name, as "Van" and "Ben" can be. */
    private boolean leadsFamily(String word) {
        return mixedCase && NameWords.isLowerCase(word) && (isParticle(word) || NameWords.isNameLikeParticle(word));
    }
}
