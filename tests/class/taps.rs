//! A tap counts once, or says that it did not: in a browser, on a good wifi and on a bad one.

use crate::client::{Tab, eventually};
use crate::inspect::inspect;
use crate::proxy::{Fault, Proxy};
use crate::server::Server;
use crate::webdriver::{Browser, Device, Driver, PAGE_DOWN, PAGE_UP};

/// A phone that has joined through a proxy.
fn seated<'a>(driver: &'a Driver, server: &Server) -> (Browser<'a>, Proxy, Tab) {
    let (phone, wifi) = (driver.browser(Device::Phone), Proxy::to(server.port));
    phone.go(&format!("http://class.test:{}/", wifi.port)).press("Join").shows("You are");
    (phone, wifi, server.board())
}

#[test]
fn a_tap_is_sent_again_after_a_cut_a_lost_answer_or_a_hang() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("");
    let (phone, wifi, mut board) = seated(&driver, &server);
    board.press("Next");
    phone.press("Switch").press("Certain");
    wifi.set(Fault::Cut);
    inspect(phone.press("Vote").shows("Your tap will be sent"), "phone-unsent");
    assert!(server.db.rows("--votes").is_empty() && !phone.text().contains("is saved"));
    wifi.set(Fault::None);
    phone.shows("Your vote is saved").loses("No connection");
    inspect(phone.press("Stay").shows("not saved yet").loses("is saved"), "phone-unsaved");

    board.press("Next");
    phone.press("Door 1").shows("Stay or switch?");
    wifi.set(Fault::LoseAnswers);
    phone.press("Switch").shows("Your tap will be sent");
    wifi.set(Fault::None);
    assert!(!phone.shows("You switched").text().contains("did not count"));
    assert_eq!(server.db.games().len(), 1);

    wifi.set(Fault::Hang);
    let posts = wifi.count("POST");
    phone.press("Play again").shows("Sending…").photograph("phone-busy");
    eventually("the lost form", || wifi.count("POST") > posts);
    wifi.set(Fault::None);
    phone.shows("game 2").loses("Sending…");

    // A tap that arrives too late says so, until the page turns to something else.
    wifi.set(Fault::Cut);
    board.press("Explain");
    phone.press("Door 2").shows("Your tap will be sent");
    wifi.set(Fault::None);
    inspect(phone.shows("that game is not finished. The class has moved on"), "phone-late");
    board.press("Back");
    assert!(!phone.shows("Stay with door 2").text().contains("moved on"));
}

#[test]
fn a_silent_stream_is_noticed_and_a_quiet_one_is_kept() {
    let Some(driver) = Driver::start() else { return };
    let (server, calm_server) = (Server::start(""), Server::start(""));
    let (_calm_phone, calm_wifi, _) = seated(&driver, &calm_server);
    let (phone, wifi, mut board) = seated(&driver, &server);
    wifi.set(Fault::Silence);
    board.press("Next");
    phone.shows("What do you predict?");
    eventually("a new stream", || wifi.count("GET /events") == 2);
    assert_eq!(calm_wifi.count("GET /events"), 1);
}

#[test]
fn a_second_tap_never_lands_on_a_new_button() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("");
    let (phone, _wifi, mut board) = seated(&driver, &server);
    board.press("Play");
    phone.press("Door 1").shows("Stay or switch?");
    assert_eq!(phone.tap_twice(&phone.settle().spot("button.stay")), "again");
    phone.shows("game 1").shows("You stayed");

    board.fill("Play Monty Hall", &[("doors", "100"), ("host", "fair")]);
    phone.shows("100 doors").press("Door 95").shows("Stay with door 95");
    let in_view = "[...document.querySelectorAll('.leading .door, .pair button')]
        .map(it => it.getBoundingClientRect()).filter(it => it.top > 0 && it.bottom < innerHeight).length";
    assert_eq!(phone.eval(in_view), 4);
    let stay = phone.spot("button.stay");
    inspect(phone.press("Switch").shows("You switched"), "phone-hundred-doors-result");
    phone.press("Play again").shows("Pick a door").settle();
    // The door that lies where Stay will be.
    let door = phone.eval(&format!(
        "[0, 8].map(off => document.elementFromPoint({} + off, {} + off).closest('.door')).find(Boolean).value",
        stay["x"], stay["y"]
    ));
    phone.tap_twice(&phone.spot(&format!("[value={door}]")));
    phone.shows("Stay or switch?");
    assert_eq!(server.db.games().len(), 2);
}

#[test]
fn a_draft_outlives_a_step_and_an_error_does_not_outlive_its_game() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("");
    let (phone, _wifi, mut board) = seated(&driver, &server);
    board.press("Play").fill("Play number guessing", &[("level", "hard")]);
    phone.fill("number", "37");
    for (step, sign) in [("Pool", "The class, in"), ("Explain", "think now"), ("Play", "Guess my")]
    {
        board.press(step);
        let typed =
            phone.shows(sign).eval("document.querySelector('#number')?.value ?? 'no field'");
        assert_eq!(typed, if step == "Explain" { "no field" } else { "37" });
    }
    if !phone.press("Guess").shows("37 is").text().contains("is right") {
        assert_eq!(phone.eval("document.querySelector('#number').value"), "");
        phone.fill("number", "37").press("Guess").shows("You have tried 37 already");
    }
    board.press("Play The Price is Wrong");
    assert!(!phone.shows("Pick a door").text().contains("already"));
}

#[test]
fn the_board_takes_every_press_and_one_removal_at_a_time() {
    let Some(driver) = Driver::start() else { return };
    let server = Server::start("--nicknames");
    let (board, wifi) = (driver.browser(Device::Projector), Proxy::to(server.port));
    board.go(&format!("http://class.test:{}{}", wifi.port, server.board_path)).shows("Scan");
    // The presses pile up behind the first.
    wifi.set(Fault::Cut);
    board.keys(&[PAGE_DOWN, PAGE_DOWN, PAGE_DOWN, PAGE_UP].concat());
    wifi.set(Fault::None);
    eventually("four forms", || wifi.count("POST") == 4);
    board.shows("so far");

    for name in ["Ann", "Bea", "Cat"] {
        server.student_called(name).play("Stay");
    }
    board.press("Players").shows("3 players");
    let [first, second] = ["#player-1", "#player-2"].map(|button| board.spot(button));
    assert_eq!(board.tap_twice(&first), "nothing");
    board.tap(&first).shows("Ann Undo Removed").shows("2 players");
    assert_eq!((board.spot("#player-2"), server.db.games().len()), (second, 2));
    board.press("Undo").shows("3 players");
    assert_eq!(server.db.games().len(), 3);
}
