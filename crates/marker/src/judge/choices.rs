//! Whether each answer that a prompt offers does what its label promises, in any game.

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::{End, Transcript, shown_line};

use super::Findings;
use crate::observe::choices::{Choice, Promise};
use crate::template::{question, templates};
use crate::words::Vocabulary;
use crate::words::prompt::refusal;

pub fn judge(choices: &[Choice], words: &Vocabulary, findings: &mut Findings) {
    for choice in choices {
        // A player who is offered "Y" may have to type "y". Only a fault in both spellings counts.
        let faults = choice.runs.iter().map(|run| fault(choice, run, words));
        if let Some(faults) = Option::<Vec<_>>::from_iter(faults) {
            findings.fail(Rule::Runs, &faults[0], &choice.runs[0]);
        }
    }
}

fn fault(choice: &Choice, run: &Transcript, words: &Vocabulary) -> Option<String> {
    let label = choice.offer.label.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
    let label =
        label.trim_start_matches([')', ' ']).trim_start_matches("for ").trim_start_matches("to ");
    let offered = match choice.offer.answer.as_str() {
        answer if answer == label => format!("Your prompt offers \"{}\"", shown_line(answer)),
        answer => format!("Your prompt offers \"{answer}\" for \"{}\"", shown_line(label)),
    };
    let refused = refusal(run.reply(choice.step), &run.since(choice.step + 1), words);
    let refused = refused.filter(|_| question(run.last()) == question(run.reply(choice.step)));
    match (&run.end, choice.promise, refused) {
        (End::Trouble(message), ..) => Some(format!("{message} {offered}.")),
        (End::Exited(_), Promise::AGame | Promise::ALevel, _) => {
            Some(format!("{offered}, but that answer ends the program without a game."))
        }
        (End::Waiting, Promise::AGame | Promise::ALevel | Promise::TheEnd, Some(line)) => {
            Some(format!("{offered}, but then you say \"{}\".", shown_line(&line)))
        }
        (End::Waiting, Promise::TheEnd, _) if choice.is_ignored => {
            Some(format!("{offered}, but the game goes on after that answer."))
        }
        (End::Waiting, Promise::AGame, _) if shows_the_menu_again(choice, run) => {
            Some(format!("{offered}, but that answer only brings the menu back."))
        }
        _ => None,
    }
}

fn shows_the_menu_again(choice: &Choice, run: &Transcript) -> bool {
    let (menu, reply) = (run.reply(choice.step), run.last());
    reply.contains(&choice.offer.label)
        && question(reply) == question(menu)
        && templates(reply).iter().all(|line| templates(menu).contains(line))
}
