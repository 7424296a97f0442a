import java.util.Random;
import java.util.Scanner;

// Team F
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        Random rand = new Random(System.currentTimeMillis());
        String[] prizes = {"a new kitchen", "a motorbike", "a safari", "a grand piano", "10,000 dollars"};
        int prizeDoor = rand.nextInt(3) + 1;

        System.out.println("Welcome to the show. Beware of the 2 goats!");
        System.out.println("[1] [2] [3]");
        int first = 0;
        while (first < 1 || first > 3) {
            System.out.println("Please pick a door:");
            first = in.nextInt();
        }

        int opened;
        do {
            opened = rand.nextInt(3) + 1;
        } while (opened == first || opened == prizeDoor);
        System.out.println("The host opens door #" + opened + ".");
        System.out.println("He shows you a goat.");

        String decision = "";
        while (!decision.equals("stay") && !decision.equals("switch")) {
            System.out.println("Type \"stay\" or \"switch\":");
            decision = in.next().toLowerCase();
        }
        int last = first;
        if (decision.equals("switch")) {
            last = 6 - first - opened;
        }

        System.out.println("Your final door is #" + last + ".");
        if (last == prizeDoor) {
            System.out.println("Winner! You take home " + prizes[rand.nextInt(prizes.length)] + ".");
        } else if (last == first) {
            System.out.println("A goat. If only you had switched :(");
        } else {
            System.out.println("A goat. You had the prize and gave it away :(");
        }
        in.close();
    }
}
