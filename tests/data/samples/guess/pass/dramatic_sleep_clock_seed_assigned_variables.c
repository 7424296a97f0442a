// question 1, Student 63
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct player { int secret; int tries; int finished; };

int input(void) {
    int x;
    fflush(stdout);
    int got = scanf("%d", &x);
    if (got == EOF) exit(1);
    if (got == 0) { scanf("%*[^\n]"); return -1; }
    return x;
}

int get_no_of_players(void) {
    puts("Welcome to Number Guessing Game by Student 63");
    printf("Please enter the number of players (1 or 2):");
    int n = input();
    while (n < 1 || n > 2) {
        printf("Wrong selection\nPlease enter the number of players (1 or 2):");
        n = input();
    }
    return n;
}

int get_difficulty_level(void) {
    puts("Please choose an option:");
    puts("Press 0 for instructions");
    puts("Press 1 for Easy difficulty (up to 10)");
    puts("Press 2 for Medium difficulty (up to 100)");
    puts("Press 3 for Hard difficulty (up to 1000)");
    printf("Please choose from 0, 1, 2, 3:");
    int level = input();
    if (level >= 1 && level <= 3) return level;
    if (level == 0) puts("The computer picks a number from 0 to 10, 100 or 1000. Keep guessing until you find it. The quicker player wins.");
    else puts("Wrong selection");
    return get_difficulty_level();
}

void play_game(int n, int level) {
    int tops[] = {0, 10, 100, 1000};
    int top = tops[level];
    struct player pl[3] = {{0, 0, 0}};
    srand(time(0));
    pl[1].secret = rand() % (top + 1);
    do { pl[2].secret = rand() % (top + 1); } while (pl[2].secret == pl[1].secret);

    printf("I am thinking of a number from 0 to %d\n", top);
    sleep(1); // thinking...
    int left = n;
    while (left > 0) {
        for (int i = 1; i <= n; i++) {
            if (pl[i].finished) continue;
            if (i == 2 && pl[i].tries == 0)
                printf("I am thinking of a different number from 0 to %d for player 2\n", top);
            printf("Player %d, please enter a number from 0 to %d:", i, top);
            int g = input();
            while (g < 0 || g > top) {
                printf("Out of range!\nPlayer %d, please enter a number from 0 to %d:", i, top);
                g = input();
            }
            pl[i].tries++;
            if (g < pl[i].secret) printf("Player %d, your guess is lower than the real answer\n", i);
            else if (g > pl[i].secret) printf("Player %d, your guess is higher than the real answer\n", i);
            else {
                pl[i].finished = 1;
                left--;
                if (n == 1) printf("Well done, you guessed it in %d tries\n", pl[i].tries);
                else printf("Player %d is right! Your number is %d. You did it in %d tries\n", i, g, pl[i].tries);
            }
        }
    }
    if (n == 2) {
        sleep(2);
        puts("**********************************************************");
        if (pl[1].tries == pl[2].tries) puts("No winner, it is a draw!!!");
        else printf("Player %d won!!!\n", pl[1].tries > pl[2].tries ? 2 : 1);
        puts("**********************************************************");
    }
}

int main() {
    int no_of_players, level;
    no_of_players = get_no_of_players();
    level = get_difficulty_level();
    play_game(no_of_players, level);
    return 0;
}
