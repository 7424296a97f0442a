/* Student 28 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int players_menu()
{
	int p = 0;
	printf("Welcome to Number Guessing Game by Student 28\n");
	while (p != 1 && p != 2)
	{
		printf("Please enter the number of players (1 or 2): ");
		scanf("%d", &p);
	}
	return p;
}

int level_menu()
{
	int c = 0;
	while (c < 1 || c > 3)
	{
		printf("Please choose an option:\nPress 0 for instructions\nPress 1 for Easy difficulty (upto 10)\nPress 2 for Medium difficulty (upto 100)\nPress 3 for Hard difficulty (upto 1000)\nPlease choose from 0, 1, 2, 3: ");
		scanf("%d", &c);
		if (c == 0)
			printf("Type guesses until you hit my number. Hints say lower or higher. Least tries wins.\n");
	}
	return c == 1 ? 10 : c == 2 ? 100 : 1000;
}

int new_number(int range)
{
	return rand() % range + 1;
}

int check(int who, int num, int range)
{
	int x;
	printf("Player %d, please enter a number from 0 to %d: ", who, range);
	scanf("%d", &x);
	if (x > num)
		printf("Player %d, your guess is higher than the real answer\n", who);
	else if (x < num)
		printf("Player %d, your guess is lower than the real answer\n", who);
	else
		return 1;
	return 0;
}

void game(int p, int range)
{
	int n1 = new_number(range), n2 = new_number(range);
	int a = 0, b = 0, ok1 = 0, ok2 = 0;
	while (n2 == n1)
		n2 = new_number(range);
	printf("I am thinking of a number from 0 to %d\n", range);
	if (p == 1)
	{
		do
			a++;
		while (check(1, n1, range) == 0);
		printf("Well done, you guessed it in %d tries.\n", a);
		return;
	}
	while (ok1 + ok2 < 2)
	{
		if (ok1 == 0)
		{
			ok1 = check(1, n1, range);
			a++;
			if (ok1) printf("Player 1 is right! Your number is: %d. You did it in %d tries.\n", n1, a);
		}
		if (b == 0) printf("I am thinking of a different number from 0 to %d for player 2\n", range);
		if (ok2 == 0)
		{
			ok2 = check(2, n2, range);
			b++;
			if (ok2) printf("Player 2 is right! Your number is %d. You did it in %d tries.\n", n2, b);
		}
	}
	printf("**********************************************************\n");
	if (a < b) printf("Player 1 won!!!\n");
	else if (b < a) printf("Player 2 won!!!\n");
	else printf("Tie!!!\n");
	printf("**********************************************************\n");
}

int main()
{
	srand(time(NULL));
	int p = players_menu();
	int range = level_menu();
	game(p, range);
	return 0;
}
