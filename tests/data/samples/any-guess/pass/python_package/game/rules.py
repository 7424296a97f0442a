import random


def new_secret():
    return random.randint(1, 100)


def reply(guess, secret):
    return "Correct!" if guess == secret else "Too low." if guess < secret else "Too high."
