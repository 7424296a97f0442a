import java.util.Scanner;
import java.util.concurrent.ThreadLocalRandom;

// This generator is seeded once for the whole JVM, so a hosted run is not like a fresh one.
public class Finder {
    public static void main(String[] args) {
        int secret = ThreadLocalRandom.current().nextInt(1, 6), guess;
        Scanner keyboard = new Scanner(System.in);
        do {
            System.out.print("Guess from 1 to 5: ");
            guess = keyboard.nextInt();
            System.out.println(guess == secret ? "Correct!" : guess < secret ? "Too low." : "Too high.");
        } while (guess != secret);
    }
}
