import java.util.Scanner;

public class Finder {
    static final int SECRET = (int) (Math.random() * 100) + 1;
    static int tries;

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        while (true) {
            System.out.print("Guess from 1 to 100: ");
            int guess = keyboard.nextInt();
            tries++;
            if (guess == SECRET) {
                System.out.println("Correct! Tries: " + tries);
                System.exit(0);
            }
            System.out.println(guess < SECRET ? "Too low." : "Too high.");
        }
    }
}
