#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int games = 0, total = 0, best = 0;
    char again[20];
    srand(time(NULL));
    do {
        int secret = rand() % 100 + 1, guess, tries = 0;
        puts("I have a number from 1 to 100.");
        do {
            printf("Your guess: ");
            if (scanf("%d", &guess) != 1) return 1;
            tries++;
            if (guess != secret) puts(guess < secret ? "Too low." : "Too high.");
        } while (guess != secret);
        printf("Correct! It took you %d tries.\nPlay again? (y/n) ", tries);
        total += tries;
        if (!games++ || tries < best) best = tries;
    } while (scanf("%19s", again) == 1 && again[0] == 'y');
    printf("Games: %d\nTotal guesses: %d\nBest game: %d\n", games, total, best);
    return 0;
}
