/** Prints its arguments in ASCII, whatever the encoding of the console is. */
public class Echo {
    public static void main(String[] args) {
        for (String arg : args) {
            StringBuilder shown = new StringBuilder();
            for (char unit : arg.toCharArray()) {
                shown.append(unit < 128 ? String.valueOf(unit) : String.format("\\u%04x", (int) unit));
            }
            System.out.println("arg <" + shown + ">");
        }
    }
}
