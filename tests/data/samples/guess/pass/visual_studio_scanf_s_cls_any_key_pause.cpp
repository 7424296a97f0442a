// GuessingGame.cpp : This file contains the 'main' function.
// Student 9

#include "pch.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <conio.h>

int GetPlayers()
{
	int players = 0;
	system("cls");
	printf("Welcome to Number Guessing Game by Student 9\n");
	do
	{
		printf("Please enter the number of players (1 or 2): ");
		scanf_s("%d", &players);
	} while (players < 1 || players > 2);
	return players;
}

int GetMax()
{
	int level = -1;
	printf("Please choose an option:\nPress 0 for instructions\n");
	printf("Press 1 for Easy difficulty (upto 10)\n");
	printf("Press 2 for Medium difficulty (upto 100)\n");
	printf("Press 3 for Hard difficulty (upto 1000)\n");
	for (;;)
	{
		printf("Please choose from 0, 1, 2, 3: ");
		scanf_s("%d", &level);
		switch (level)
		{
		case 0:
			printf("Try to find my secret number. After each guess you get a hint.\n");
			printf("In a 2 player game whoever needs less guesses is the winner.\n");
			system("pause");
			break;
		case 1: return 10;
		case 2: return 100;
		case 3: return 1000;
		default: printf("Wrong selection\n");
		}
	}
}

bool Guess(int player, int answer, int max, int &count)
{
	int number = -1;
	printf("Player %d, please enter a number from 0 to %d: ", player, max);
	scanf_s("%d", &number);
	count++;
	if (number == answer)
		return true;
	printf("Player %d, your guess is %s than the real answer\n", player, number > answer ? "higher" : "lower");
	return false;
}

void Stars()
{
	for (int i = 0; i < 58; i++)
		printf("*");
	printf("\n");
}

void Play(int players, int max)
{
	srand((unsigned int)time(0));
	int answer1 = rand() % (max + 1);
	int answer2 = answer1;
	int count1 = 0, count2 = 0;
	bool right1 = false, right2 = false;
	printf("I am thinking of a number from 0 to %d\n", max);

	if (players == 1)
	{
		while (!right1)
			right1 = Guess(1, answer1, max, count1);
		printf("Well done, you guessed it in %d tries.\n", count1);
		return;
	}

	while (answer2 == answer1)
		answer2 = rand() % (max + 1);
	while (!(right1 && right2))
	{
		if (!right1 && Guess(1, answer1, max, count1))
		{
			right1 = true;
			printf("Player 1 is right! Your number is: %d. You did it in %d tries.\n", answer1, count1);
		}
		if (count2 == 0)
			printf("I am thinking of a different number from 0 to %d for player 2\n", max);
		if (!right2 && Guess(2, answer2, max, count2))
		{
			right2 = true;
			printf("Player 2 is right! Your number is %d. You did it in %d tries.\n", answer2, count2);
		}
	}
	Stars();
	if (count1 < count2) printf("Player 1 won!!!\n");
	if (count1 > count2) printf("Player 2 won!!!\n");
	if (count1 == count2) printf("Both players tied!!!\n");
	Stars();
}

void WaitForKey()
{
	printf("Press any key to finish...\n");
	_getch();
}

int main()
{
	int players = GetPlayers();
	int max = GetMax();
	Play(players, max);
	WaitForKey();
	return 0;
}
