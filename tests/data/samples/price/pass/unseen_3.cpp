// Student 17
#include "stdafx.h"
#include <iostream>
#include <random>
#include <string>
using namespace std;

int main()
{
	random_device rd;
	default_random_engine myEngine(rd());
	uniform_int_distribution<int> oneToThree(1, 3);
	uniform_int_distribution<int> oneToFive(1, 5);
	int carDoor = oneToThree(myEngine);
	int myDoor = 0, goatDoor = 0, newDoor = 0;

	cout << "Hi! Behind 1 of these doors is something wonderful." << endl << endl;
	cout << "\t1) Door 1" << endl << "\t2) Door 2" << endl << "\t3) Door 3" << endl << endl;
	while (myDoor < 1 || myDoor > 3)
	{
		cout << "Choice: ";
		cin >> myDoor;
	}
	for (int i = 1; i < 4; i++)
	{
		if (i != myDoor && i != carDoor)
			goatDoor = i;
	}
	system("cls");
	cout << "You went with door " << myDoor << "." << endl;
	cout << "I can tell you there's a goat behind door " << goatDoor << ". See?" << endl;
	cout << "Do you want to switch to door " << 6 - myDoor - goatDoor << "? Type yes or no: ";
	string word;
	cin >> word;
	while (word != "yes" && word != "no")
	{
		cout << "Please type the whole word, yes or no: ";
		cin >> word;
	}
	newDoor = word == "yes" ? 6 - myDoor - goatDoor : myDoor;

	if (newDoor != carDoor)
	{
		cout << "I'm so sorry, you did not win a glorious prize." << endl;
	}
	else
	{
		cout << "You did it! Here is your glorious prize:" << endl;
		switch (oneToFive(myEngine))
		{
		case 1: cout << "A villa by the sea." << endl << "Bring sunscreen!" << endl; break;
		case 2: cout << "A herd of champion goats." << endl << "Sorry, they bite." << endl; break;
		case 3: cout << "An arcade machine." << endl; break;
		case 4: cout << "A suitcase of money." << endl << "Don't lose it!" << endl; break;
		default: cout << "A shiny red car." << endl;
		}
	}
	system("pause");
	return 0;
}
