// Stands in for the plainest calls of the package readline-sync.
const prompt = require("./prompt-sync.cjs")();

/**
 * The marker takes this code for a missing package, and so blames nobody.
 * @returns {never}
 */
function isMissing() {
  throw Object.assign(new Error("This needs the real readline-sync."), { code: "MODULE_NOT_FOUND" });
}

/**
 * The only option that is understood is `limit`, as a list of plain answers.
 * @param {unknown} options
 * @returns {string[]}
 */
function allowedAnswers(options) {
  const { limit = [], ...others } = Object(options);
  /** @param {unknown} answer */
  const isPlain = (answer) => /^(string|number)$/.test(typeof answer) && !String(answer).includes("$");
  if (Object.keys(others).length > 0 || !Array.isArray(limit) || !limit.every(isPlain)) isMissing();
  return limit.map((answer) => String(answer).toLowerCase());
}

/**
 * @param {unknown} [question]
 * @param {unknown} [options]
 * @returns {string}
 */
function ask(question, options) {
  const allowed = allowedAnswers(options);
  for (;;) {
    const answer = (prompt(question) ?? process.exit()).trim();
    if (allowed.length === 0 || allowed.includes(answer.toLowerCase())) return answer;
    console.log("That is not one of the answers.");
  }
}

/**
 * @param {(text: string) => number} parse
 * @returns {(question?: unknown, options?: unknown) => number}
 */
const askForANumber = (parse) => (question, options) => {
  for (;;) {
    const number = parse(ask(question, options));
    if (!Number.isNaN(number)) return number;
    console.log("That is not a number.");
  }
};

exports.question = ask;
exports.questionInt = askForANumber((text) => parseInt(text, 10));
exports.questionFloat = askForANumber(parseFloat);
/** @param {unknown} [options] */
exports.prompt = (options) => ask("> ", options);
exports.keyIn = exports.keyInPause = exports.keyInSelect = isMissing;
exports.keyInYN = exports.keyInYNStrict = exports.setDefaultOptions = isMissing;
exports.promptCL = exports.promptCLLoop = exports.promptLoop = exports.promptSimShell = isMissing;
exports.questionEMail = exports.questionNewPassword = exports.questionPath = isMissing;
