#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int read_number(void) {
    int n;
    if (scanf("%d", &n) != 1) exit(1);
    return n;
}

int get_no_of_players(void) {
    printf("Welcome to Number Guessing Game by Team C\nPlease enter the number of players (1 or 2): ");
    return read_number();
}

int get_difficulty_level(void) {
    printf("Please choose an option:\nPress 0 for instructions\nPress 1 for Easy difficulty (upto 10)\n"
           "Press 2 for Medium difficulty (upto 100)\nPress 3 for Hard difficulty (upto 1000)\n"
           "Please choose from 0, 1, 2, 3: ");
    int level = read_number();
    if (level) return level == 1 ? 10 : level == 2 ? 100 : 1000;
    puts("Find my secret number in as few tries as you can.");
    return get_difficulty_level();
}

int draw(int max) { return rand() % (max + 1); }

void play_game(int players, int max) {
    int secret[2] = {draw(max)}, tries[2] = {0, 0}, done[2] = {0, players == 1};
    do secret[1] = draw(max); while (secret[1] == secret[0]);
    printf("I am thinking of a number from 0 to %d\n", max);
    for (int p = 0; !done[0] && (players == 1 || !done[1]); p = !p) {
        if (done[p]) continue;
        if (p && !tries[p]) printf("I am thinking of a different number from 0 to %d for player 2\n", max);
        printf("Player %d, please enter a number from 0 to %d: ", p + 1, max);
        int guess = read_number();
        tries[p]++;
        done[p] = guess == secret[p];
        if (!done[p]) printf("Player %d, your guess is %s than the real answer\n", p + 1, guess < secret[p] ? "lower" : "higher");
        else if (players == 1) printf("Well done, you guessed it in %d tries.\n", tries[p]);
        else printf("Player %d is right! Your number is%s %d. You did it in %d tries.\n", p + 1, p ? "" : ":", guess, tries[p]);
    }
    if (players == 1) return;
    puts("**********************************************************");
    if (tries[0] == tries[1]) puts("A tie!");
    else printf("Player %d won!!!\n", tries[0] < tries[1] ? 1 : 2);
    puts("**********************************************************");
}

int main(void) {
    srand(time(NULL));
    int players = get_no_of_players();
    int max = get_difficulty_level();
    play_game(players, max);
    return 0;
}
