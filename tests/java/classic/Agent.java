public class Agent {
    public static void premain(String argument) {
        System.out.println("agent " + argument);
    }
}
