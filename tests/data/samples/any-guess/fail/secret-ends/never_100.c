#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand(time(NULL));
    int secret = rand() % 99 + 1, guess;
    do {
        printf("Guess from 1 to 100: ");
        if (scanf("%d", &guess) != 1) return 1;
        puts(guess == secret ? "Correct!" : guess < secret ? "Too low." : "Too high.");
    } while (guess != secret);
    return 0;
}
