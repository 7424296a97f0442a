#include <ctype.h>
#include <semaphore.h>
#include <stdio.h>
#include <time.h>
#include <stdlib.h>
#include <string.h>

#define DOORS 3

static const char *read_line(void) {
    static char line[1024];
    if (!fgets(line, sizeof line, stdin)) exit(1);
    return line + strspn(line, " \t");
}

static int says_yes(void) {
    for (;;) {
        switch (tolower((unsigned char)*read_line())) {
        case 'y': return 1;
        case 'n': return 0;
        default: printf("Error: please enter y or N: ");
        }
    }
}

int main(void) {
    int wins = 0, games = 0;
    sem_t never;
    sem_init(&never, 0, 0);
    sem_timedwait(&never, &(struct timespec){time(NULL) + 1, 0});
    do {
        int car = rand() % DOORS, pick, goat = 0;
        do {
            printf("Choose a door from 1 to %d: ", DOORS);
            pick = atoi(read_line()) - 1;
        } while (pick < 0 || pick >= DOORS);
        while (goat == car || goat == pick) goat++;
        printf("You chose door #%d.\n", pick + 1);
        printf("Monty opens door #%d, revealing a goat!\n", goat + 1);
        printf("Would you like to switch to door #%d? ", DOORS - pick - goat + 1);
        if (says_yes()) pick = DOORS - pick - goat;
        printf("You chose door #%d.\n", pick + 1);
        if (pick == car) printf("Monty opens door #%d, revealing a car! You win!\n", pick + 1);
        else printf("Monty opens door #%d, revealing a goat. You lose.\n", pick + 1);
        wins += pick == car;
        printf("You've won %d games out of %d games.\n", wins, ++games);
        printf("Would you like to play again? ");
    } while (says_yes());
    return 0;
}
