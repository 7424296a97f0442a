/* Number guessing game - Student 12 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int read_number(void)
{
    char line[100] = "";
    int n;
    fgets(line, 100, stdin);
    if (sscanf(line, "%d", &n) != 1)
        return -1;
    return n;
}

int get_no_of_players(void)
{
    int n;
    printf("Welcome to Number Guessing Game by Student 12\n");
    while (1) {
        printf("Please enter the number of players (1 or 2): ");
        n = read_number();
        if (n == 1 || n == 2)
            return n;
        printf("Wrong selection\n");
    }
}

int get_difficulty_level(void)
{
    int n;
    while (1) {
        printf("Please choose an option:\n");
        printf("Press 0 for instructions\n");
        printf("Press 1 for Easy difficulty (upto 10)\n");
        printf("Press 2 for Medium difficulty (upto 100)\n");
        printf("Press 3 for Hard difficulty (upto 1000)\n");
        printf("Please choose from 0, 1, 2, 3: ");
        n = read_number();
        if (n == 0)
            printf("I think of a number and you guess it. I tell you if you are lower or higher.\nWith two players you take turns and the fewest tries wins.\n");
        else if (n == 1) return 10;
        else if (n == 2) return 100;
        else if (n == 3) return 1000;
        else printf("Wrong selection\n");
    }
}

int take_turn(int p, int secret, int max)
{
    int g;
    printf("Player %d, please enter a number from 0 to %d: ", p, max);
    g = read_number();
    if (g < secret)
        printf("Player %d, your guess is lower than the real answer\n", p);
    if (g > secret)
        printf("Player %d, your guess is higher than the real answer\n", p);
    return g == secret;
}

void play_game_one_player(int secret, int max)
{
    int tries = 1;
    while (!take_turn(1, secret, max))
        tries++;
    printf("Well done, you guessed it in %d tries.\n", tries);
}

void play_game_two_player(int s1, int s2, int max)
{
    int t1 = 0, t2 = 0, done1 = 0, done2 = 0;
    while (!done1 || !done2) {
        if (!done1) {
            t1++;
            done1 = take_turn(1, s1, max);
            if (done1)
                printf("Player 1 is right! Your number is: %d. You did it in %d tries.\n", s1, t1);
        }
        if (!done2) {
            if (t2 == 0)
                printf("I am thinking of a different number from 0 to %d for player 2\n", max);
            t2++;
            done2 = take_turn(2, s2, max);
            if (done2)
                printf("Player 2 is right! Your number is %d. You did it in %d tries.\n", s2, t2);
        }
    }
    printf("**********************************************************\n");
    if (t1 == t2)
        printf("It's a tie!!!\n");
    else
        printf("Player %d won!!!\n", t1 < t2 ? 1 : 2);
    printf("**********************************************************\n");
}

void play_game(int players, int max)
{
    int s1 = rand() % (max + 1), s2;
    printf("I am thinking of a number from 0 to %d\n", max);
    if (players == 1) {
        play_game_one_player(s1, max);
    } else {
        do s2 = rand() % (max + 1); while (s2 == s1);
        play_game_two_player(s1, s2, max);
    }
}

int main(void)
{
    srand(time(NULL));
    int players = get_no_of_players();
    int max = get_difficulty_level();
    play_game(players, max);
    return 0;
}
