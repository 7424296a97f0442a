#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int ask(const char *prompt, int most) {
    char line[100];
    int number;
    for (;;) {
        printf("%s", prompt);
        if (!fgets(line, sizeof line, stdin)) exit(1);
        if (sscanf(line, "%d", &number) == 1 && number > 0 && number <= most) return number;
    }
}

int main(void) {
    srand(time(NULL));
    int top = ask("Largest number: ", 1000000), secret = rand() % top + 1, guess;
    do {
        guess = ask("Your guess: ", top);
        puts(guess == secret ? "Correct!" : guess < secret ? "Too low." : "Too high.");
    } while (guess != secret);
    return 0;
}
