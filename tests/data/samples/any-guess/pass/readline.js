const terminal = require("readline").createInterface({ input: process.stdin, output: process.stdout });
const secret = Math.floor(Math.random() * 10) + 1;

function ask() {
  terminal.question("Guess from 1 to 10: ", (answer) => {
    if (Number(answer) === secret) {
      console.log("Correct!");
      return terminal.close();
    }
    console.log(Number(answer) < secret ? "Too low." : "Too high.");
    ask();
  });
}
ask();
