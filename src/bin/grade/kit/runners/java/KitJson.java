package selfcheck;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON value. What is not there reads as null, false, an empty text or an empty list. */
record KitJson(Object value) {
    static final KitJson ABSENT = new KitJson(null);

    /** Throws IllegalArgumentException for what is not JSON. */
    static KitJson parse(String text) {
        try {
            return new Parser(text).value();
        } catch (IndexOutOfBoundsException cutOff) {
            throw new IllegalArgumentException(cutOff);
        }
    }

    boolean exists() {
        return value != null;
    }

    KitJson get(String key) {
        return value instanceof Map<?, ?> map && map.get(key) instanceof KitJson found ? found : ABSENT;
    }

    boolean has(String key) {
        return get(key).exists();
    }

    boolean is(String key) {
        return Boolean.TRUE.equals(get(key).value);
    }

    String text() {
        return value instanceof String text ? text : "";
    }

    String text(String key) {
        return get(key).text();
    }

    double number() {
        return (Double) value;
    }

    int whole(String key) {
        return (int) get(key).number();
    }

    List<KitJson> list() {
        return value instanceof List<?> list ? list.stream().map(KitJson.class::cast).toList() : List.of();
    }

    List<KitJson> list(String key) {
        return get(key).list();
    }

    List<String> texts(String key) {
        return list(key).stream().map(KitJson::text).toList();
    }

    List<String> keys() {
        return value instanceof Map<?, ?> map ? map.keySet().stream().map(String::valueOf).toList() : List.of();
    }

    private static final class Parser {
        private final String text;
        private int place;

        Parser(String text) {
            this.text = text;
        }

        KitJson value() {
            if (takes("{")) {
                Map<String, KitJson> members = new LinkedHashMap<>();
                while (!takes("}")) {
                    String key = value().text();
                    takes(":");
                    members.put(key, value());
                    takes(",");
                }
                return new KitJson(members);
            }
            if (takes("[")) {
                List<KitJson> items = new ArrayList<>();
                while (!takes("]")) {
                    items.add(value());
                    takes(",");
                }
                return new KitJson(items);
            }
            if (takes("\"")) {
                return new KitJson(restOfString());
            }
            int start = place;
            while (",]} \r\n".indexOf(text.charAt(place)) < 0) {
                place++;
            }
            String word = text.substring(start, place);
            return switch (word) {
                case "null" -> ABSENT;
                case "true", "false" -> new KitJson(Boolean.valueOf(word));
                default -> new KitJson(Double.valueOf(word));
            };
        }

        private boolean takes(String sign) {
            while (Character.isWhitespace(text.charAt(place))) {
                place++;
            }
            boolean isThere = text.startsWith(sign, place);
            if (isThere) {
                place++;
            }
            return isThere;
        }

        private String restOfString() {
            StringBuilder result = new StringBuilder();
            for (char next = text.charAt(place++); next != '"'; next = text.charAt(place++)) {
                if (next != '\\') {
                    result.append(next);
                } else if (text.charAt(place) == 'u') {
                    result.append((char) Integer.parseInt(text.substring(place + 1, place + 5), 16));
                    place += 5;
                } else {
                    result.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(place++))));
                }
            }
            return result.toString();
        }
    }
}
