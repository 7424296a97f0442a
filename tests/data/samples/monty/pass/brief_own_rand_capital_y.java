import java.util.ArrayList;
import java.util.Scanner;

/** Monty Hall game. @author Student 44 */
public class Main {
    static final int DOORS = 3;
    static Scanner keyboard = new Scanner(System.in);
    static ArrayList<Integer> state = new ArrayList<>();

    static void setUpRand() {
        state.add(1);
        for (int i = 1; i < 31; i++) {
            state.add((int) (16807L * state.get(i - 1) % 2147483647L));
        }
        for (int i = 31; i < 34; i++) {
            state.add(state.get(i - 31));
        }
        for (int i = 34; i < 344; i++) {
            rand();
        }
    }

    static int rand() {
        int next = state.get(state.size() - 31) + state.get(state.size() - 3);
        state.add(next);
        return next >>> 1;
    }

    static int getDoor() {
        while (true) {
            System.out.print("Choose a door from 1 to " + DOORS + ": ");
            String text = keyboard.nextLine().trim();
            int end = text.startsWith("+") ? 1 : 0;
            while (end < text.length() && Character.isDigit(text.charAt(end))) {
                end++;
            }
            try {
                int door = Integer.parseInt(text.substring(0, end));
                if (door >= 1 && door <= DOORS) {
                    return door - 1;
                }
            } catch (NumberFormatException e) {
                // ask again
            }
        }
    }

    static boolean getYes() {
        while (true) {
            String text = keyboard.nextLine().trim().toUpperCase();
            if (text.startsWith("Y")) return true;
            if (text.startsWith("N")) return false;
            System.out.print("Error: please enter Y or N: ");
        }
    }

    public static void main(String[] args) {
        setUpRand();
        do {
            int car = rand() % DOORS;
            int choice = getDoor();
            System.out.println("You chose door #" + (choice + 1));
            int goat = 0;
            while (goat == car || goat == choice) goat++;
            int other = 0;
            while (other == goat || other == choice) other++;
            System.out.println("Monty opens door #" + (goat + 1) + ", revealing a goat!");
            System.out.print("Would you like to switch to door #" + (other + 1) + "? ");
            if (getYes()) choice = other;
            String ending = choice == car ? "car! You win!" : "goat. You lose.";
            System.out.println("Monty opens door #" + (choice + 1) + ", revealing a " + ending);
            System.out.println();
            System.out.print("Would you like to play again? ");
        } while (getYes());
    }
}
