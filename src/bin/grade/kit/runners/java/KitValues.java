package selfcheck;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Whether a value that a call returned is the expected one. */
record KitValues(KitCompare compare) {
    /** An object comes first, since it has a text too. */
    private static final List<String> KINDS = List.of("object", "number", "text", "word", "sequence", "set", "map");

    private static final double DEFAULT_TOLERANCE = 1e-9;
    private static final double LEAST_ALLOWANCE = 1e-15;

    /** Where the exact answer is zero, rounding usually leaves a number between this and the next. */
    private static final double LEAST_NOISE = 1e-18;

    private static final double MOST_NOISE = 1e-12;
    private static final double LARGEST_EXACT_WHOLE_NUMBER = 1L << 53;

    /** There are three, because a student is free to choose how an object keeps its state. */
    enum Likeness {
        SAME,
        UNSURE,
        DIFFERENT;

        static Likeness sameIf(boolean agrees) {
            return agrees ? SAME : DIFFERENT;
        }

        Likeness orFurther(Likeness other) {
            return compareTo(other) > 0 ? this : other;
        }
    }

    private static String kindOf(KitJson value) {
        return KINDS.stream().filter(value::has).findFirst().orElseThrow();
    }

    Likeness ofValues(KitJson expected, KitJson actual) {
        String kind = kindOf(expected);
        if (!kind.equals(kindOf(actual))) {
            return Likeness.DIFFERENT;
        }
        boolean hasSameName = expected.text(kind).equals(actual.text(kind));
        return switch (kind) {
            case "number" -> ofNumbers(expected.text(kind), actual.text(kind));
            case "text" -> Likeness.sameIf(isSameString(expected.text(kind), actual.text(kind)));
            case "set" -> inAnyOrder(expected.list(kind), actual.list(kind), this::ofValues);
            case "map" -> inAnyOrder(expected.list(kind), actual.list(kind), this::inOrder);
            case "sequence" -> hasSameName ? inOrder(expected.get("items"), actual.get("items")) : Likeness.DIFFERENT;
            case "object" -> hasSameName ? ofObjects(expected, actual) : Likeness.DIFFERENT;
            default -> Likeness.sameIf(hasSameName);
        };
    }

    private Likeness ofNumbers(String expected, String actual) {
        if (expected.equals(actual)) {
            return Likeness.SAME;
        }
        if (!expected.matches(KitCompare.NUMBER) || !actual.matches(KitCompare.NUMBER)) {
            return Likeness.DIFFERENT;
        }
        double wanted = Double.parseDouble(expected);
        double given = Double.parseDouble(actual);
        if (!Double.isFinite(wanted) || !Double.isFinite(given)) {
            return Likeness.sameIf(wanted == given && !isWhole(expected));
        }
        if (isWhole(expected) && isWhole(actual)) {
            return Likeness.DIFFERENT;
        }
        if (compare.tolerance() != null) {
            return Likeness.sameIf(compare.allows(wanted, given));
        }
        if (isWhole(expected) && Math.abs(wanted) > LARGEST_EXACT_WHOLE_NUMBER) {
            return Likeness.sameIf(new BigDecimal(given).toPlainString().equals(expected));
        }
        return apartFromRounding(wanted, given);
    }

    private static boolean isWhole(String number) {
        return number.matches("-?[0-9]+");
    }

    private static Likeness apartFromRounding(double wanted, double given) {
        double size = Math.abs(wanted);
        double error = Math.abs(wanted - given);
        if (error <= DEFAULT_TOLERANCE * size) {
            return Likeness.SAME;
        }
        if (size > MOST_NOISE || Math.abs(given) > MOST_NOISE) {
            return Likeness.sameIf(error <= LEAST_ALLOWANCE);
        }
        return size == 0 || size >= LEAST_NOISE ? Likeness.SAME : Likeness.UNSURE;
    }

    private boolean isSameString(String expected, String given) {
        // What is "\n" for the grader, as with "%n", is two characters on Windows.
        String actual = expected.contains("\r") ? given : given.replace(System.lineSeparator(), "\n");
        if (!compare.ignoreSpacing() && expected.endsWith("\n") != actual.endsWith("\n")) {
            return false;
        }
        return compare.difference(expected, actual) == null;
    }

    private Likeness inOrder(KitJson expected, KitJson actual) {
        List<KitJson> wanted = expected.list();
        List<KitJson> given = actual.list();
        Likeness furthest = Likeness.sameIf(wanted.size() == given.size());
        for (int place = 0; place < wanted.size() && furthest != Likeness.DIFFERENT; place++) {
            furthest = furthest.orFurther(ofValues(wanted.get(place), given.get(place)));
        }
        return furthest;
    }

    private static Likeness inAnyOrder(
            List<KitJson> expected, List<KitJson> actual, BiFunction<KitJson, KitJson, Likeness> ofItems) {
        List<KitJson> unmatched = new ArrayList<>(actual);
        Likeness furthest = Likeness.sameIf(expected.size() == actual.size());
        for (KitJson wanted : expected) {
            Likeness nearest = Likeness.DIFFERENT;
            int nearestPlace = 0;
            for (int place = 0; place < unmatched.size() && nearest != Likeness.SAME; place++) {
                Likeness likeness = ofItems.apply(wanted, unmatched.get(place));
                if (likeness.compareTo(nearest) < 0) {
                    nearest = likeness;
                    nearestPlace = place;
                }
            }
            if (nearest == Likeness.DIFFERENT) {
                return nearest;
            }
            unmatched.remove(nearestPlace);
            furthest = furthest.orFurther(nearest);
        }
        return furthest;
    }

    private Likeness ofObjects(KitJson expected, KitJson actual) {
        // This is null unless both classes give their objects a text of their own.
        Likeness texts = null;
        if (expected.has("text") && actual.has("text")) {
            texts = Likeness.sameIf(isSameString(expected.text("text"), actual.text("text")));
        }
        List<KitJson> fields = expected.list("fields");
        if (fields.isEmpty()) {
            return texts == null ? Likeness.SAME : texts;
        }
        List<KitJson> onlyExpected = new ArrayList<>();
        List<KitJson> onlyActual = new ArrayList<>(actual.list("fields"));
        Likeness furthest = Likeness.SAME;
        for (KitJson wanted : fields) {
            int place = onlyActual.stream().map(KitValues::nameOf).toList().indexOf(nameOf(wanted));
            if (place < 0) {
                onlyExpected.add(wanted);
            } else {
                furthest = furthest.orFurther(ofNamesakes(wanted, onlyActual.remove(place), texts));
            }
        }
        if (furthest != Likeness.SAME || texts == Likeness.SAME) {
            return furthest;
        }
        boolean lacksOnlyPrivateExtras = texts == null
                && onlyExpected.size() < fields.size()
                && onlyActual.isEmpty()
                && onlyExpected.stream().allMatch(field -> field.is("is_private"));
        return lacksOnlyPrivateExtras || hasUnderOtherNames(onlyExpected, onlyActual) ? Likeness.SAME : Likeness.UNSURE;
    }

    private static String nameOf(KitJson field) {
        return field.text("name").replaceFirst("^_+", "");
    }

    private Likeness ofNamesakes(KitJson wanted, KitJson given, Likeness texts) {
        boolean isPrivate = wanted.is("is_private") || given.is("is_private");
        boolean isStorage = !List.of("number", "text", "word").contains(kindOf(wanted.get("value")));
        if (texts == Likeness.SAME && isPrivate && isStorage) {
            return Likeness.SAME;
        }
        Likeness likeness = ofValues(wanted.get("value"), given.get("value"));
        boolean mayBeAChoice = texts == null ? isPrivate : texts == Likeness.SAME;
        return mayBeAChoice && likeness == Likeness.DIFFERENT ? Likeness.UNSURE : likeness;
    }

    /** Values of one kind have to come in order, or a point with x and y swapped would pass. */
    private boolean hasUnderOtherNames(List<KitJson> expected, List<KitJson> actual) {
        List<KitJson> unmatched = new ArrayList<>(actual.stream().map(field -> field.get("value")).toList());
        for (KitJson field : expected) {
            KitJson wanted = field.get("value");
            int place = unmatched.stream().map(given -> ofValues(wanted, given)).toList().indexOf(Likeness.SAME);
            if (place < 0) {
                return false;
            }
            unmatched.remove(place);
            unmatched.subList(0, place).removeIf(earlier -> kindOf(earlier).equals(kindOf(wanted)));
        }
        return true;
    }
}
