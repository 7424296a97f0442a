#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int pick;
    char answer;
    srand(time(NULL));
    int car = rand() % 3 + 1, open = rand() % 3 + 1;
    printf("Pick a door (1, 2 or 3): ");
    scanf("%d", &pick);
    if (pick < 1 || pick > 3) return 0;
    while (open == car) open = rand() % 3 + 1;
    while (open == pick) rand();
    printf("The host opens door %d. A goat!\nSwitch? (y/n) ", open);
    scanf(" %c", &answer);
    if (answer == 'y') pick = 6 - pick - open;
    puts(pick == car ? "You win the car!" : "You lose.");
    printf("Your ticket: %p\n", (void *)&pick);
}
