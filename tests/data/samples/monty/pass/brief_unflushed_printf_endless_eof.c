/* Lab 3 - Monty Hall
   Student 12 */
#include <stdio.h>
#include <stdlib.h>

#define DOORS 3

int main(void)
{
    char line[256];
    char c;
    int car, pick, goat, other, i;
    int playing = 1, ok;

    while (playing) {
        car = rand() % DOORS;

        do {
            printf("Choose a door from 1 to %d: ", DOORS);
            line[0] = '\0';
            fgets(line, sizeof line, stdin);
            pick = atoi(line);
        } while (pick < 1 || pick > DOORS);
        printf("You chose door #%d.\n", pick);
        pick--;

        goat = 0;
        while (goat == car || goat == pick)
            goat++;
        for (i = 0; i < DOORS; i++)
            if (i != pick && i != goat)
                other = i;

        printf("Monty opens door #%d, revealing a goat!\n", goat + 1);
        printf("Would you like to switch to door #%d? ", other + 1);
        ok = 0;
        while (!ok) {
            line[0] = '\0';
            fgets(line, sizeof line, stdin);
            c = '?';
            sscanf(line, " %c", &c);
            switch (c) {
            case 'y': case 'Y':
                pick = other;
                ok = 1;
                break;
            case 'n': case 'N':
                ok = 1;
                break;
            default:
                printf("Error: please enter y or N: ");
            }
        }

        if (pick == car)
            printf("Monty opens door #%d, revealing a car! You win!\n", pick + 1);
        else
            printf("Monty opens door #%d, revealing a goat. You lose.\n", pick + 1);

        printf("Would you like to play again? ");
        ok = 0;
        while (!ok) {
            line[0] = '\0';
            fgets(line, sizeof line, stdin);
            c = '?';
            sscanf(line, " %c", &c);
            switch (c) {
            case 'y': case 'Y':
                ok = 1;
                break;
            case 'n': case 'N':
                playing = 0;
                ok = 1;
                break;
            default:
                printf("Error: please enter y or N: ");
            }
        }
    }
    return 0;
}
