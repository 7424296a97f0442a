// MontyHall.cpp : Defines the entry point for the console application.
// Team B

#include "stdafx.h"
#include <iostream>
#include <string>
#include <cstdlib>
using namespace std;

const int NUM_DOORS = 3;

bool GetYesNo()
{
	while (true)
	{
		string strAnswer;
		getline(cin, strAnswer);
		size_t nFirst = strAnswer.find_first_not_of(" \t");
		char chFirst = (nFirst == string::npos) ? ' ' : strAnswer[nFirst];
		switch (chFirst)
		{
		case 'Y':
		case 'y':
			return true;
		case 'N':
		case 'n':
			return false;
		}
		cout << "Error: please enter y or N: ";
	}
}

int main()
{
	int nWins = 0, nGames = 0;
	do
	{
		// do NOT call srand() for this lab!
		int nCar = rand() % NUM_DOORS;
		int nPick = -1;
		while (nPick < 0 || nPick >= NUM_DOORS)
		{
			string strDoor;
			cout << "Choose a door from 1 to " << NUM_DOORS << ": ";
			getline(cin, strDoor);
			nPick = atoi(strDoor.c_str()) - 1;
		}
		cout << "You chose door #" << nPick + 1 << "." << endl;

		int nGoat = 0;
		for (int i = NUM_DOORS - 1; i >= 0; i--)
			if (i != nCar && i != nPick)
				nGoat = i;
		int nOther = 3 - nPick - nGoat;

		cout << "Monty opens door #" << nGoat + 1 << ", revealing a goat!" << endl;
		cout << "Would you like to switch to door #" << nOther + 1 << "? ";
		if (GetYesNo())
			nPick = nOther;
		cout << "You chose door #" << nPick + 1 << "." << endl;

		nGames++;
		cout << "Monty opens door #" << nPick + 1;
		if (nPick == nCar)
		{
			cout << ", revealing a car! You win!" << endl;
			nWins++;
		}
		else
			cout << ", revealing a goat. You lose." << endl;
		cout << "You've won " << nWins << " games out of " << nGames << " games." << endl;
		cout << "Would you like to play again? ";
	} while (GetYesNo());

	system("pause");
	return 0;
}
