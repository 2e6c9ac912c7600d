/** Echoes a line, to show that the toolchain works where it is confined. */
final class Canary {
    private Canary() {}

    public static void main(String[] args) {
        System.out.println(new java.util.Scanner(System.in).nextLine());
    }
}
