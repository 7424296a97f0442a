#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int ask(const char *prompt) {
    char line[100];
    int number;
    for (;;) {
        printf("%s", prompt);
        if (!fgets(line, sizeof line, stdin)) exit(1);
        if (sscanf(line, "%d", &number) == 1 && number > 0) return number;
    }
}

int main(void) {
    srand(time(NULL));
    int top = ask("Largest number: "), secret = rand() % top + 1, guess;
    do {
        guess = ask("Your guess: ");
        puts(guess == secret ? "Correct!" : guess < secret ? "Too low." : "Too high.");
    } while (guess != secret);
    return 0;
}
