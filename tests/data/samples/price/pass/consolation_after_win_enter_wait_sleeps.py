# price is wrong, by Student 40
import random
import time

prizes = ["a beach house", "a lifetime of tacos", "a hot air balloon",
          "3 gold bars", "a prize-winning goat with its own farm"]
doors = [1, 2, 3]
good_door = random.choice(doors)

print("Hello contestant! 3 doors, 2 goats, 1 glorious prize.")
input("Press Enter when you are ready...")

pick = input("What door will it be? (1/2/3) ")
while pick not in ("1", "2", "3"):
    pick = input("Just 1, 2 or 3 please: ")
pick = int(pick)

doors.remove(pick)
shown = random.choice([d for d in doors if d != good_door])
doors.remove(shown)
print("I am going to open door", shown)
time.sleep(1)
print("...and out comes a goat.")

answer = input("Want to switch? (yes/no) ").lower()
if answer.startswith("y"):
    pick = doors[0]

print("Here we go...")
time.sleep(1)
if pick == good_door:
    print("You got " + random.choice(prizes) + "!")
    print("Sorry about the taxes though. Don't be sad, it could be worse.")
else:
    print("You got a goat!")
    print("It does not even like you.")
print("Better luck next time, and thanks for playing!")
