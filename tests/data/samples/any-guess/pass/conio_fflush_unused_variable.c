#include <conio.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int unused;
    srand(time(NULL));
    int secret = rand() % 100 + 1, guess = 0;
    do {
        printf("Guess from 1 to 100: ");
        if (scanf("%d", &guess) != 1) return 1;
        fflush(stdin);
        puts(guess == secret ? "Correct!" : guess < secret ? "Too low." : "Too high.");
    } while (guess != secret);
    getch();
    return 0;
}
