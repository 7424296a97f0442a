//! Finished games as CSV. Columns may be added at the end, and never changed.

use super::lesson::Game;
use super::lesson::game::would_have_won;
use super::store::{self, Store, StoredGame};
use crate::app::common::phrases::{host_name, level_name};
use crate::app::common::text::spreadsheet_text;
use crate::monty::Choice;

const HEADER: &str = "lesson,finished_at,player,name,game,doors,host,level,round,\
    car,pick,opened,choice,won,stay_wins,switch_wins,secret,guesses,tries\n";

pub fn csv(store: &Store, lesson: Option<u32>) -> store::Result<String> {
    let mut table = csv::Writer::from_writer(Vec::from(HEADER));
    store.games(lesson, |stored| {
        if stored.game.is_finished() {
            table.write_record(row(stored)).expect("memory takes any row");
        }
    })?;
    let bytes = table.into_inner().expect("memory takes any row");
    Ok(String::from_utf8(bytes).expect("the cells are text"))
}

fn row(stored: StoredGame) -> [String; 19] {
    let StoredGame { lesson, player, name, setup, number, facts, game, finished_at } = stored;
    let (outcome, wins, tries) = match &game {
        Game::Doors(round) => {
            (round.outcome(), round.outcome().and_then(|end| would_have_won(round, end)), None)
        }
        Game::Guess { guesses, .. } => (None, None, Some(guesses.len())),
    };
    let choice = outcome.map(|outcome| match outcome.choice() {
        Some(Choice::Stay) => "stay",
        Some(Choice::SwitchTo(_)) => "switch",
        None => "no offer",
    });
    [
        lesson.to_string(),
        cell(finished_at),
        player.to_string(),
        spreadsheet_text(&name),
        setup.game_name().into(),
        cell(setup.rules().map(|rules| rules.doors())),
        cell(setup.rules().map(|rules| host_name(rules.host()))),
        cell(setup.level().map(level_name)),
        number.to_string(),
        cell(facts.car),
        cell(facts.pick),
        cell(facts.opened),
        cell(choice),
        cell(outcome.map(|outcome| u8::from(outcome.won()))),
        cell(wins.map(|[stay, _]| u8::from(stay))),
        cell(wins.map(|[_, switch]| u8::from(switch))),
        cell(facts.secret),
        cell(facts.guesses),
        cell(tries),
    ]
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
