package selfcheck;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Whether a value that a call returned fits the rule that kit.json has for it. */
final class KitValues {
    /** An object comes first, since it has a text too. */
    private static final List<String> KINDS = List.of("object", "number", "text", "word", "sequence", "set", "map");

    private KitValues() {}

    private static String kindOf(KitJson value) {
        return KINDS.stream().filter(value::has).findFirst().orElseThrow();
    }

    static boolean fits(KitJson rule, KitJson value) {
        String kind = kindOf(value);
        String text = value.text(kind);
        boolean isSingle = kind.equals("number") || kind.equals("word");
        if (rule.is("is_anything") || (isSingle && rule.texts("forms").contains(text))) {
            return true;
        }
        if (!kind.equals(rule.text("kind")) || (rule.has("type") && !rule.text("type").equals(text))) {
            return false;
        }
        return switch (kind) {
            case "number" -> {
                boolean areWhole = rule.is("is_whole") && text.matches("-?[0-9]+");
                yield rule.has("range") && !areWhole && KitMatch.isWithin(rule.list("range"), text);
            }
            case "text" -> stringFits(rule, text);
            case "sequence" -> fitInOrder(rule.get("items"), value.get("items"));
            case "set" -> fitInAnyOrder(rule.list("items"), value.list(kind), KitValues::fits);
            case "map" -> fitInAnyOrder(rule.list("items"), value.list(kind), KitValues::fitInOrder);
            case "object" -> objectFits(rule, value);
            default -> false;
        };
    }

    private static boolean stringFits(KitJson rule, String text) {
        boolean endsRightly = !rule.has("ends_a_line") || rule.is("ends_a_line") == text.endsWith("\n");
        return endsRightly && KitMatch.difference(rule.get("text"), text, Set.of()) == null;
    }

    private static boolean fitInOrder(KitJson ruleList, KitJson valueList) {
        List<KitJson> rules = ruleList.list();
        List<KitJson> values = valueList.list();
        boolean allFit = rules.size() == values.size();
        for (int index = 0; allFit && index < rules.size(); index++) {
            allFit = fits(rules.get(index), values.get(index));
        }
        return allFit;
    }

    private static boolean fitInAnyOrder(List<KitJson> rules, List<KitJson> items, BiPredicate<KitJson, KitJson> fits) {
        List<KitJson> unmatched = new ArrayList<>(items);
        for (KitJson rule : rules) {
            int place = placeOf(unmatched, item -> fits.test(rule, item));
            if (place < 0) {
                return false;
            }
            unmatched.remove(place);
        }
        return unmatched.isEmpty();
    }

    /** A student is free to choose how an object keeps its state. */
    private static boolean objectFits(KitJson rule, KitJson value) {
        boolean bothHaveTexts = value.has("text") && !rule.list("texts").isEmpty();
        boolean readsAlike = bothHaveTexts && stringFits(rule.list("texts").get(0), value.text("text"));
        if (rule.list("fields").isEmpty()) {
            return readsAlike || !bothHaveTexts;
        }
        List<KitJson> missing = new ArrayList<>();
        List<KitJson> extra = new ArrayList<>(value.list("fields"));
        for (KitJson wanted : rule.list("fields")) {
            int place = placeOf(extra, field -> field.text("name").replaceAll("^_+", "").equals(wanted.text("name")));
            if (place < 0) {
                missing.add(wanted);
                continue;
            }
            KitJson given = extra.remove(place);
            boolean isPrivateStorage = wanted.is("is_storage") && (wanted.is("is_private") || given.is("is_private"));
            if (!(readsAlike && isPrivateStorage) && !fits(wanted.get("value"), given.get("value"))) {
                return false;
            }
        }
        boolean lacksOnlyPrivateExtras = !bothHaveTexts
                && extra.isEmpty()
                && missing.size() < rule.list("fields").size()
                && missing.stream().allMatch(field -> field.is("is_private"));
        return readsAlike || lacksOnlyPrivateExtras || hasUnderOtherNames(missing, extra);
    }

    /** Values of one kind have to come in order, or a point with x and y swapped would pass. */
    private static boolean hasUnderOtherNames(List<KitJson> missing, List<KitJson> extra) {
        List<KitJson> unmatched = new ArrayList<>(extra);
        for (KitJson wanted : missing) {
            KitJson rule = wanted.get("value");
            int place = placeOf(unmatched, field -> fits(rule, field.get("value")));
            if (place < 0) {
                return false;
            }
            unmatched.remove(place);
            unmatched.subList(0, place).removeIf(field -> kindOf(field.get("value")).equals(rule.text("kind")));
        }
        return true;
    }

    /** Of the first that passes a test, or else -1. */
    private static int placeOf(List<KitJson> items, Predicate<KitJson> test) {
        for (int place = 0; place < items.size(); place++) {
            if (test.test(items.get(place))) {
                return place;
            }
        }
        return -1;
    }
}
