import random

# Student 21


def number(prompt):
    try:
        return int(input(prompt))
    except ValueError:
        return -1


def get_players():
    while True:
        n = number("Please enter the number of players (1 or 2): ")
        if n in (1, 2):
            return n
        print("Wrong selection")


def get_top():
    while True:
        print("""
Please choose an option:
Press 0 for instructions
Press 1 for Easy difficulty (upto 10)
Press 2 for Medium difficulty (upto 100)
Press 3 for Hard difficulty (upto 1000)
""")
        n = number("Please choose from 0, 1, 2, 3: ")
        if n == 0:
            print("Guess my number! I will say if you are too high or too low.")
            print("Two players take turns, and the one with fewer tries wins.")
        elif 1 <= n <= 3:
            return 10 ** n
        else:
            print("Wrong selection")


def play(players, top):
    secrets = random.sample(range(top + 1), 2)
    tries = {1: 0, 2: 0}
    queue = [1, 2][:players]
    print("\nI am thinking of a number from 0 to", top)
    while queue:
        p = queue.pop(0)
        if p == 2 and tries[2] == 0:
            print("I am thinking of a different number from 0 to", top, "for player 2")
        guess = number("Player %d, please enter a number from 0 to %d: " % (p, top))
        tries[p] += 1
        if guess < secrets[p - 1]:
            print("Player", p, ", your guess is lower than the real answer\n")
            queue.append(p)
        elif guess > secrets[p - 1]:
            print("Player", p, ", your guess is higher than the real answer\n")
            queue.append(p)
        elif players == 1:
            print("Well done, you guessed it in", tries[p], "tries.")
        else:
            print("Player", p, "is right! Your number is:", guess, ". You did it in", tries[p], "tries.")
    if players == 2:
        print("*" * 58)
        if tries[1] == tries[2]:
            print("Tie game!!!")
        else:
            print("Player", min(tries, key=tries.get), "won!!!")
        print("*" * 58)


print("Welcome to Number Guessing Game by Student 21")
while True:
    play(get_players(), get_top())
    if input("\nPlay again? (y/n) ").lower() != "y":
        break
