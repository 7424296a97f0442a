//! The lesson, through plain forms.

use std::collections::HashSet;
use std::io::BufRead;

use crate::client::{Tab, between, eventually, request};
use crate::server::Server;

fn choose_monty(board: &mut Tab, doors: &str, host: &str) {
    board.fill("Play Monty Hall", &[("doors", doors), ("host", host)]);
}

#[test]
fn the_board_the_phone_and_the_csv_agree() {
    let server = Server::start("");
    let (mut board, mut phone) = (server.board_at_play(), server.student());
    let stays = (0..12).filter(|_| phone.play("Stay")).count();
    let switches = (0..8).filter(|_| phone.play("Switch")).count();
    phone.shows(&format!("Stayed won {stays} of 12 Switched won {switches} of 8"));
    phone.press("Play again").press("Door 2");

    assert!(!board.reload().shows("20 games so far").has("Stayed"));
    board.press("Show results").shows("Stayed").press("Hide results").shows("so far");
    let always_stay = stays + 8 - switches;
    board
        .press("Next")
        .shows(&format!("Stayed {stays} of 12 ("))
        .shows(&format!("Switched {switches} of 8 ("))
        .shows(&format!("Always stayed {always_stay} of 20"))
        .shows(&format!("Always switched {} of 20", 20 - always_stay));
    assert!(board.page.body.contains("Round 11: 0%. Round 12+: 89%."));

    let games = server.db.games();
    let count = |column: &str, value| games.iter().filter(|game| game[column] == value).count();
    assert_eq!(
        [
            games.len(),
            count("choice", "stay"),
            count("won", "1"),
            count("stay_wins", "1"),
            count("car", "1")
        ],
        [20, 12, stays + switches, always_stay, always_stay]
    );
    assert_eq!(board.go("/games.csv").page.body, server.db.run("class export").stdout);
}

#[test]
fn different_settings_are_never_pooled() {
    let server = Server::start("");
    let (mut board, mut phone) = (server.board_at_play(), server.student());
    board.press("Next");
    phone.play("Stay");
    phone.press("Play again").press("Door 3");
    for (doors, host) in [
        ("3", "lowest"),
        ("3", "biased"),
        ("4", "fair"),
        ("3", "ignorant"),
        ("3", "devil"),
        ("3", "angel"),
    ] {
        choose_monty(&mut board, doors, host);
        board.shows(&format!("{doors} doors, {host} host 0 games"));
        phone.reload().shows("game 1 Pick a door").play("Switch");
        board.reload().shows("host 1 game").press("Next").shows("The exact odds").press("Back");
    }
    board.press("Play The Price is Wrong").shows("The Price is Wrong 0 games");
    phone.reload().shows("hides a prize").play("Stay");

    choose_monty(&mut board, "3", "fair");
    board.shows("Monty Hall 1 game");
    phone.reload().shows("Stay with door 3");
    assert_eq!(server.db.games().len(), 8);
    choose_monty(&mut board, "101", "fair");
    board.refused(400, "3 to 100 doors");
    choose_monty(&mut board, "4", "biased");
    board.refused(400, "needs exactly 3 doors").shows("Monty Hall 1 game");
}

#[test]
fn guessing_is_set_against_the_best_strategy() {
    let server = Server::start("");
    let (mut board, mut phone) = (server.board_at_play(), server.student());
    board.fill("Play number guessing", &[("level", "hard")]);
    phone.reload().fill("Guess", &[("number", "1001")]).refused(400, "from 0 to 1000");
    phone.fill("Guess", &[("number", "five")]).refused(400, "whole number");
    let guesses = phone.guess(1000);
    let tries = guesses.len();
    board
        .press("Next")
        .shows(&format!("The class {tries}.0 tries"))
        .shows(&format!("same secrets {tries}.0 tries"));
    board.press("Next").shows("The middle 8.99").shows("never takes more than 10");
    let game = &server.db.games()[0];
    assert_eq!(
        [&game["secret"], &game["tries"]],
        [&guesses[tries - 1].to_string(), &tries.to_string()]
    );
}

#[test]
fn the_second_poll_repeats_the_first_after_a_change_of_game() {
    let server = Server::start("");
    let (mut board, mut phone) = (server.board(), server.student());
    board.press("Next");
    phone.reload().press("Vote").refused(400, "Choose an answer");
    phone
        .vote("stay", "certain")
        .fill("Change my vote", &[("answer", "same"), ("confidence", "fairly")]);
    choose_monty(board.press("Next"), "10", "fair");
    phone
        .fill("Change my vote", &[("answer", "switch"), ("confidence", "fairly")])
        .refused(400, "has closed");
    board.press("Next").press("Next").shows("Switching wins 9/10");
    phone.vote("switch", "certain").shows("One of 3 doors");
    board
        .reload()
        .shows("Before 1 vote After 1 vote Stay 0% 0% Switch 0% 100% No difference 100% 0%");
    board.shows("Fairly sure 100% 0% Certain 0% 100%");
}

#[test]
fn nothing_on_a_phone_depends_on_the_car_or_the_secret() {
    let server = Server::start("");
    let (mut board, mut phone) = (server.board_at_play(), server.student());
    // Two pages are alike but for the game's number and the record of finished games.
    let seen = |phone: &Tab, round: u32| {
        let page = &phone.page.body;
        page.replace(between(page, "Your record", "</section>"), "")
            .replace(&format!("game {round}<"), "")
            .replace(&format!("name=\"round\" value=\"{round}\""), "")
    };
    let (mut dealt, mut offered) = (HashSet::new(), HashSet::new());
    for round in 1..=40 {
        dealt.insert(seen(&phone, round));
        offered.insert(seen(phone.press("Door 1"), round));
        phone.press("Stay").press("Play again");
    }
    // The host opens door 2 or door 3.
    assert_eq!((dealt.len(), offered.len()), (1, 2));

    board.fill("Play number guessing", &[("level", "easy")]);
    let (mut phone, mut dealt) = (server.student(), HashSet::new());
    for round in 1..=10 {
        dealt.insert(seen(&phone, round));
        phone.guess(10);
        phone.press("Play again");
    }
    assert_eq!(dealt.len(), 1);
}

#[test]
fn every_button_can_be_pressed_twice_and_from_an_old_page() {
    let server = Server::start("");
    let mut old_pages = Vec::new();
    let mut twice = |tab: &mut Tab, label: &'static str| {
        let mut copies = [tab.clone(), tab.clone(), tab.clone()];
        old_pages.push((tab.clone(), label));
        std::thread::scope(|taps| {
            copies.iter_mut().for_each(|tab| drop(taps.spawn(|| tab.press(label))))
        });
        tab.reload();
        assert!(copies.iter().all(|copy| copy.page.body == tab.page.body), "{label}");
    };
    let (mut board, mut phone) = (server.board(), server.visitor());
    twice(&mut board, "Start a new lesson");
    twice(&mut board, "Next");
    board.press("Next");
    for label in ["Join", "Door 1", "Stay", "Play again", "Door 2"] {
        twice(&mut phone, label);
    }
    let now = phone.shows("game 2").page.body.clone();
    for (mut old, label) in old_pages.split_off(2) {
        let other = match label {
            "Stay" => "Switch",
            "Door 1" | "Door 2" => "Door 3",
            same => same,
        };
        assert_eq!(old.press(other).page.body, now, "{label}");
    }
    board.reload().shows("1 game so far, by 1 player");
    assert_eq!(server.db.games()[0]["lesson"], "2");

    board.fill("Play number guessing", &[("level", "hard")]);
    let mut old = phone.reload().clone();
    let first = phone.fill("Guess", &[("number", "500")]).page.body.clone();
    assert_eq!(old.fill("Guess", &[("number", "501")]).page.body, first);
}

#[test]
fn a_sleeping_phone_finishes_its_game_but_starts_no_other() {
    let server = Server::start("");
    let (mut board, mut phone, mut idle) =
        (server.board_at_play(), server.student(), server.student());
    phone.press("Door 1");
    board.press("Next").press("Next");
    phone.press("Switch").shows("What do you think now?");
    idle.press("Door 1");
    board.press("Back").shows("1 game");
    phone.reload().shows("You switched");
    idle.reload().shows("Pick a door");
}

#[test]
fn the_teacher_removes_a_player_and_closes_the_room() {
    let server = Server::start("--nicknames");
    let mut board = server.board_at_play();
    let [mut rude, mut kind] = ["Rude", "Kind"].map(|name| server.student_called(name));
    rude.play("Stay");
    kind.play("Switch");
    let mut late = server.visitor();
    board.press("Close the room").go("/players").press("Remove");
    assert!(!board.shows("Kind").has("Rude"));
    late.press("Join").refused(403, "closed the room");
    rude.press("Play again").shows("The room is closed").shows("has removed you");
    kind.play("Switch");
    board.go("/board").press("Next").shows("Stayed 0 of 0");
    assert!(server.db.games().iter().map(|game| &game["name"]).eq(["Kind"; 2]));
    board.press("Open the room");
    late.reload().press("Join").shows("Pick a door");
}

#[test]
fn a_phone_hears_when_the_teacher_moves_on() {
    let server = Server::start("");
    let (reply, stream) = request(server.port, "GET /events", "", "").unwrap();
    assert_eq!(reply.header("content-type"), Some("text/event-stream"));
    let mut events =
        stream.lines().map(Result::unwrap).take(20).filter(|line| line.starts_with("data:"));
    assert!(events.next().is_some());
    server.board().press("Next");
    assert!(events.next().is_some());
}

#[test]
fn bots_are_labelled_and_leave_the_file_alone() {
    let real = Server::start("");
    real.board_at_play();
    real.student().play("Stay");
    let db = real.kill();
    let before = db.files();

    let rehearsal = db.serve("--bots 5");
    assert!(rehearsal.printed.contains("5 simulated students. Nothing is saved."));
    let mut board = rehearsal.board_at_play();
    board.shows("Rehearsal with bots");
    eventually("a bot's game", || board.go("/games.csv").page.body.contains(",Bot "));
    assert!(board.page.head.contains("doorprize-rehearsal.csv"));
    assert!(db.files() == before);
}
