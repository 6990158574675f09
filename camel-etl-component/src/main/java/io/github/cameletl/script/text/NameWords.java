package io.github.cameletl.script.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words that have a role in a name. Case and full stops do not count. */
final class NameWords {

    private static final Set<String> TITLES = words("""
            mr mrs ms miss mx mister master madam madame sir dame lord lady dr doctor prof professor
            rev revd reverend fr father sister brother pastor rabbi imam bishop msgr
            hon honorable honourable rt judge justice sen senator rep gov governor pres president mayor amb atty
            capt captain col colonel gen general lt lieutenant maj major sgt sergeant cpl pvt adm admiral cmdr cdr
            herr frau ing mme mlle monsieur sr sra srta dra dott sig""");
    private static final Set<String> PEDIGREES =
            words("jr jnr junior sr snr senior ii iii iv vii viii 2nd 3rd 4th 5th");
    private static final Set<String> NUMERALS = words("v vi ix");
    private static final Set<String> DEGREES = words("""
            phd dphil mphil edd psyd pharmd thd dds dmd dvm dpm dnp mbbs llb llm lld mba mfa mph msw msc bsc bsn msn
            beng esq esquire cpa cfa cfp pmp lpn lcsw facs facp obe mbe cbe""");

    /** Degrees that are also names or initials. */
    private static final Set<String> SHORT_DEGREES = words("md jd do od dc dd ma ba ms bs rn np pa pe qc kc med meng");

    private static final Set<String> PARTICLES = words("""
            van vande vanden vander von vom zu zur der den ter ten te 't de del dela della delle dei degli des di da
            dal dalla das dos du la le las los st ste saint san bin binti bint ibn""");
    private static final Set<String> NAME_LIKE_PARTICLES = words("al el ben bar abu do lo af av op het mac");
    private static final Pattern ACRONYM = Pattern.compile("[A-Z]{3,5}(-[A-Z]{1,2})?");

    private NameWords() {}

    static boolean isTitle(String word) {
        // "M.S." is a pair of initials.
        int stop = word.indexOf('.');
        return (stop < 0 || stop == word.length() - 1) && TITLES.contains(key(word));
    }

    static boolean joinsTitles(String word) {
        return word.equals("&") || word.equalsIgnoreCase("and");
    }

    static boolean isPedigree(String word) {
        int stop = word.indexOf('.');
        return stop != 1 && PEDIGREES.contains(key(word));
    }

    /** A generation that is also an initial or a name. */
    static boolean isNumeral(String word) {
        return isUpperCase(word) && NUMERALS.contains(key(word));
    }

    static boolean isDegree(String word) {
        return DEGREES.contains(key(word));
    }

    static boolean isShortDegree(String word) {
        return SHORT_DEGREES.contains(key(word));
    }

    static boolean isAcronym(String word) {
        return ACRONYM.matcher(word).matches();
    }

    static boolean isParticle(String word) {
        return word.indexOf('.') != 1 && PARTICLES.contains(key(word));
    }

    static boolean isNameLikeParticle(String word) {
        return NAME_LIKE_PARTICLES.contains(word);
    }

    static boolean joinsFamilies(String word) {
        return word.equals("y") || word.equals("e") || word.equals("i");
    }

    static boolean isUpperCase(String text) {
        return text.equals(text.toUpperCase(Locale.ROOT));
    }

    static boolean isLowerCase(String text) {
        return text.equals(text.toLowerCase(Locale.ROOT));
    }

    private static String key(String word) {
        return word.replace(".", "").toLowerCase(Locale.ROOT);
    }

    private static Set<String> words(String list) {
        return Set.of(list.split("\\s+"));
    }
}
