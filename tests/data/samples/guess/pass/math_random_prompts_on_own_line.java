import java.util.Scanner;

public class Main {
    // Author: Team K
    private static Scanner scan = new Scanner(System.in);

    public static void main(String[] args) {
        System.out.println("WELCOME TO NUMBER GUESSING GAME BY TEAM K");
        int players = getNoOfPlayers();
        int max = getDifficultyLevel();
        playGame(players, max);
    }

    private static int getNoOfPlayers() {
        System.out.println("Please enter the number of players (1 or 2):");
        int players = scan.nextInt();
        if (players == 1 || players == 2) {
            return players;
        }
        System.out.println("Invalid input.");
        return getNoOfPlayers();
    }

    private static int getDifficultyLevel() {
        int option = 0;
        while (option < 1 || option > 3) {
            System.out.println("Please choose an option:");
            System.out.println("\tPress 0 for instructions");
            System.out.println("\tPress 1 for Easy difficulty (up to 10)");
            System.out.println("\tPress 2 for Medium difficulty (up to 100)");
            System.out.println("\tPress 3 for Hard difficulty (up to 1000)");
            System.out.println("Please choose from 0, 1, 2, 3:");
            option = scan.nextInt();
            if (option == 0) {
                System.out.println("Each player has a hidden number. Take turns guessing and follow the hints. Lowest number of tries wins.");
            }
        }
        return (int) Math.pow(10, option);
    }

    private static boolean turn(int player, int target, int max) {
        System.out.println("Player " + player + ", please enter a number from 0 to " + max + ":");
        int guess = scan.nextInt();
        if (guess > target) {
            System.out.println("Player " + player + ", your guess is higher than the real answer.");
        } else if (guess < target) {
            System.out.println("Player " + player + ", your guess is lower than the real answer.");
        }
        return guess == target;
    }

    private static void playGame(int players, int max) {
        int a = (int) (Math.random() * (max + 1));
        int b = a;
        while (b == a) {
            b = (int) (Math.random() * (max + 1));
        }
        System.out.println("I am thinking of a number from 0 to " + max + ".");
        int scoreA = 0;
        int scoreB = 0;
        for (int round = 1; scoreA == 0 || (players == 2 && scoreB == 0); round++) {
            if (scoreA == 0 && turn(1, a, max)) {
                scoreA = round;
                if (players == 1) {
                    System.out.println("Well done, you guessed it in " + round + " tries.");
                    return;
                }
                System.out.println("Player 1 is right! Your number is: " + a + ". You did it in " + round + " tries.");
            }
            if (players == 2 && round == 1) {
                System.out.println("I am thinking of a different number from 0 to " + max + " for player 2.");
            }
            if (players == 2 && scoreB == 0 && turn(2, b, max)) {
                scoreB = round;
                System.out.println("Player 2 is right! Your number is: " + b + ". You did it in " + round + " tries.");
            }
        }
        String stars = "**********************************************************";
        System.out.println(stars);
        if (scoreA == scoreB) {
            System.out.println("It is a tie!");
        } else {
            System.out.println("Player " + (scoreA < scoreB ? 1 : 2) + " won!!!");
        }
        System.out.println(stars);
    }
}
