// PriceIsWrong.cpp : Defines the entry point for the console application.
// Student 3

#include "stdafx.h"
#include <stdio.h>
#include <stdlib.h>
#include <conio.h>
#include <time.h>
#include <random>
using namespace std;

int main()
{
	default_random_engine engine((unsigned)time(NULL));
	uniform_int_distribution<int> doorRoll(1, 3);
	uniform_int_distribution<int> prizeRoll(1, 5);
	int winner = doorRoll(engine);
	int choice = 0, shown;
	char answer = ' ';

	printf("THE PRICE IS WRONG\n\n");
	printf("There are 3 doors. 2 of them have goats and 1 has a glorious prize.\n");
	printf("Press any key to start the show...\n");
	_getch();
	system("cls");

	while (choice < 1 || choice > 3)
	{
		printf("Which door do you want, 1, 2 or 3? ");
		scanf_s("%d", &choice);
	}

	do
	{
		shown = doorRoll(engine);
	} while (shown == winner || shown == choice);

	printf("\nThe host walks over and opens door %d.\n", shown);
	printf("There is a goat behind it!\n\n");
	printf("Do you want to switch doors? (y/n) ");
	scanf_s(" %c", &answer, 1);
	if (answer == 'y' || answer == 'Y')
		choice = 6 - choice - shown;

	if (choice == winner)
	{
		printf("\nCONGRATULATIONS! You get ");
		switch (prizeRoll(engine))
		{
		case 1: printf("a 2 week cruise!\n"); break;
		case 2: printf("a brand new pickup truck!\n"); break;
		case 3: printf("$1,000,000!\n"); break;
		case 4: printf("a hot tub!\n"); break;
		case 5: printf("free parking on campus for life!\n"); break;
		}
	}
	else
		printf("\nOh no, it is a goat. You go home with nothing.\n");

	system("pause");
	return 0;
}
