#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    char name[40];
    srand(time(NULL));
    int secret = rand() % 20 + 1, guess;
    printf("What is your name? ");
    if (scanf("%39s", name) != 1) return 1;
    printf("%s, my number is from 1 to 20. You have 6 tries.\n", name);
    for (int tries = 1; tries <= 6; tries++) {
        printf("Your guess: ");
        if (scanf("%d", &guess) != 1) return 1;
        if (guess == secret) {
            printf("Correct! It took you %d tries.\n", tries);
            return 0;
        }
        puts(guess < secret ? "Too low." : "Too high.");
    }
    printf("You lose. The number was %d.\n", secret);
    return 0;
}
