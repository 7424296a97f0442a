from game.rules import new_secret, reply

secret, guess = new_secret(), None
while guess != secret:
    guess = int(input("Guess from 1 to 100: "))
    print(reply(guess, secret))
