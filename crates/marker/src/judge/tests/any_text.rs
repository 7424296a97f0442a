//! A program may print anything, and no reader of its text may panic.

use doorprize_runner::printed;
use proptest::prelude::*;
use proptest::sample::select;

use super::games::{doors, number};
use super::*;
use crate::judge::tests::fake::{Console, Fake, Seeding};
use crate::observe::doors::Doors;
use crate::template;
use crate::words::{Meaning, Reach, Vocabulary, hint, label, prompt, range};

/// Any characters, among the pieces that the readers look for.
fn any_text() -> impl Strategy<Value = String> {
    let pieces = "1|2|3|0|-|100|,000|.5|%|$| | |\n|\r|(y/n)|/|'|\"|[|]|:|?| to | or |between | and |door |\
        too low|higher|not |tries|you win|lose|A|b|C|İ|ß|猜大了|到|٣|²|e\u{301}|\x1b[31m|\x1b|\
        9223372036854775807|-9223372036854775808|99999999999999999999";
    let piece = select(Vec::from_iter(pieces.split('|'))).prop_map(String::from);
    prop::collection::vec(prop_oneof![5 => piece, 1 => "(?s).{0,3}"], 0..14)
        .prop_map(|it| it.concat())
}

fn assert_is_safe_to_print(marks: &Marks) {
    let report = shown(marks);
    assert!(!report.contains(|c: char| c.is_control() && c != '\n'), "{report:?}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn numbers_and_holes_lie_in_order_within_the_text(said in any_text()) {
        let numbers = printed::numbers(&said);
        prop_assert!(numbers.windows(2).all(|pair| pair[0].at.end <= pair[1].at.start));
        let blanked = printed::blanked(&said, numbers.into_iter().map(|it| it.at));
        prop_assert!(!blanked.contains(|c: char| c.is_ascii_digit()));
        for hole in template::holes(&said) {
            prop_assert!(hole.before().len() + hole.after().len() < hole.line.len());
        }
        prop_assert_eq!(String::from_iter(printed::sentences(&said)), &*said);
        prop_assert!(said.contains(printed::last_line(&said)));
        prop_assert!(printed::words(&said).iter().all(|it| !it.is_empty()));
    }

    #[test]
    fn prompts_words_and_doors_are_read_from_any_text(said in any_text()) {
        static WORDS: std::sync::LazyLock<Vocabulary> = std::sync::LazyLock::new(Vocabulary::default);
        prop_assert!(prompt::offers(&said, &WORDS).iter().all(|it| !it.answer.contains('\n')));
        prop_assert!(range::spans(&said).iter().all(|it| it.low <= it.high));
        hint::direction(&said, 1, &WORDS);
        range::announcements(&said, &WORDS);
        for hole in template::holes(&said) {
            label::of_tries(&hole, &WORDS);
            label::of_rounds(&hole, &WORDS);
        }
        for meaning in [Meaning::TooLow, Meaning::Losing, Meaning::Tries, Meaning::Door] {
            WORDS.has(meaning, &said);
            WORDS.starts(meaning, &said, Reach::Near);
            WORDS.ends(meaning, &said, Reach::Near);
        }
        for doors in Doors::candidates(&said, &WORDS) {
            prop_assert!(doors.mentions(&said).iter().flat_map(|it| it.1).all(|it| it < doors.count()));
            prop_assert!(doors.masked(&said).len() <= said.len());
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_program_that_babbles_gets_a_report(
        lines in prop::collection::vec(any_text(), 1..6),
        answers in 0..6,
    ) {
        let babbles = |io: &mut Console| {
            let mut at = io.draw(0, 1) as usize;
            for _ in 0..answers {
                at += io.ask(&lines[at % lines.len()])?.bytes().map(usize::from).sum::<usize>();
            }
            io.line(&lines[at % lines.len()]);
            Some(())
        };
        for game in Game::ALL {
            let marks = marks_of(&assignment(game.name(), ""), &Fake::new(Seeding::Draw, babbles));
            assert_is_safe_to_print(&marks);
            prop_assert_ne!(marks.verdict(), Verdict::Pass, "{}", shown(&marks));
        }
    }

    /// Here the marker finds a game, so the text reaches every judge.
    #[test]
    fn a_game_that_says_anything_gets_a_report(lines in prop::array::uniform6(any_text())) {
        let [first, prompt, low, high, win, loss] = &lines;
        let habits = [number::Habit::Limit(4), number::Habit::PlaysAgain];
        let words = number::Words { range: first, prompt, hints: [low, high], win, loss };
        let guessing = Fake::new(Seeding::Draw, |io| number::Game { habits: &habits, words }.play(io));
        assert_is_safe_to_print(&marks_of(&assignment("any-guess", ""), &guessing));

        let (reveal, offer) = (format!("{low}{{open}}"), format!("{high} (y/n)"));
        let mut game = doors::Game::new(&[doors::Habit::PlaysAgain]);
        game.words = doors::Words { prompt, reveal: &reveal, offer: &offer, yes: "y", win, loss };
        let show = Fake::new(Seeding::Draw, |io| game.play(io));
        assert_is_safe_to_print(&marks_of(&assignment("any-monty", ""), &show));
    }
}
