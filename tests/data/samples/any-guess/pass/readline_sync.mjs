import { questionInt } from "readline-sync";
const secret = Math.floor(Math.random() * 10) + 1;
let guess;
while ((guess = questionInt("Guess from 1 to 10: ")) !== secret) {
  console.log(guess < secret ? "Too low." : "Too high.");
}
console.log("Correct!");
