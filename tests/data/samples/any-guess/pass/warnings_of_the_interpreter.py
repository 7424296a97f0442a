import random

print("\_/ Guess my number from 1 to 20. \_/")
secret, tries = random.randint(1, 20), 1
while (guess := int(input("Your guess: "))) != secret:
    print("Too low." if guess < secret else "Too high.")
    tries += 1
print("Correct, at once!" if tries is 1 else "Correct!")
