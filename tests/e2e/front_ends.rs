//! The same scripted games through every front end give the same record.

use foible::{Reader, Record};
use serde_json::{Value, json};
use shakmaty::Color::{Black, White};

use self::Step::*;
use crate::lichess::online::{Online, log, own_bot, set_up};
use crate::lichess::table::Table;
use crate::support::{Desk, Gui, Site, bot, eventually};

/// Légal's mate. Black's sixth move is forced, so White is sure enough to premove the mate.
const LINE: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";
/// A bot offers a draw on half of its chances. With each of these, it takes its first.
const SEED: u64 = 3;
const ARENA_SEED: u64 = 3;
const LICHESS_ID: &str = "game2";

/// What the bot's opponent, who has Black, does.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Play(&'static str),
    Takeback,
    OfferDraw,
    AcceptDraw,
    /// The program is killed and started again.
    Restart,
    /// The bot thinks about its answer to this move for longer than it has.
    Outlast(&'static str),
}

struct Script {
    name: &'static str,
    /// Laid over the bot's file.
    keys: Value,
    steps: Vec<Step>,
    /// How far along the line the game gets.
    plies: usize,
    /// Result, Termination and Ending.
    end: [&'static str; 3],
    premoves: &'static str,
}

fn scripts() -> Vec<Script> {
    let line = ["e7e5", "d7d6", "c8g4", "g7g6", "g4d1", "e8e7"].map(Play);
    let mate = |name, detour: &[Step]| Script {
        name,
        keys: json!({}),
        steps: [&line[..1], detour, &line[1..]].concat(),
        plies: 13,
        end: ["1-0", "normal", "checkmate"],
        premoves: "1 armed, 1 fired, 0 busted",
    };
    let short = |name, keys, steps, plies, end| Script {
        name,
        keys,
        steps,
        plies,
        end,
        premoves: "0 armed, 0 fired, 0 busted",
    };
    let agreed = ["1/2-1/2", "normal", "agreement"];
    let accepts = json!({ "draws": { "accept": { "margin": 10_000 } } });
    let offers = json!({ "draws": { "offer": { "within": 10_000, "from-move": 2 } } });
    let dawdle = json!({ "use": "fixed-time", "with": { "seconds": 200 }, "when": { "move-number": { "min": 2 } } });
    let flags = json!({ "signals": [dawdle], "game": { "may-flag": true } });
    vec![
        mate("premove", &[]),
        mate("takeback", &[Play("a7a6"), Takeback]),
        mate("restart", &[Restart]),
        short(
            "its draw offer",
            offers,
            vec![line[0], AcceptDraw],
            3,
            agreed,
        ),
        short(
            "your draw offer",
            accepts,
            vec![line[0], OfferDraw],
            3,
            agreed,
        ),
        short(
            "flag",
            flags,
            vec![Outlast("e7e5")],
            2,
            ["0-1", "time forfeit", "timeout"],
        ),
    ]
}

fn write_bot(desk: &Desk, script: &Script) {
    let mut keys = script.keys.clone();
    keys["openings"] = json!({ "books": [], "white": { "repertoire": [{ "moves": LINE }] } });
    keys["premoves"] = json!({ "confidence": 0.999, "rate": 1 });
    own_bot(desk, keys);
}

fn read(pgn: &str) -> Record {
    Reader::new(pgn.as_bytes())
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
}

fn last_saved(desk: &Desk) -> Record {
    read(&desk.run(&["games", "last"]).succeeded().out)
}

fn moves_of(record: &Record) -> String {
    let moves = record
        .history
        .moves()
        .iter()
        .map(|&mv| foible::chess::uci(mv).to_string());
    moves.collect::<Vec<_>>().join(" ")
}

fn in_the_terminal(desk: &Desk, steps: &[Step]) -> Record {
    let (mut given, mut saved) = (String::new(), String::new());
    for part in steps.split(|&step| step == Restart) {
        let typed = part.iter().map(|step| match step {
            Play(mv) | Outlast(mv) => format!("{mv}\n"),
            Takeback => "undo\n".to_owned(),
            OfferDraw | AcceptDraw | Restart => "draw\n".to_owned(),
        });
        let seed = SEED.to_string();
        let args = [
            "play", "mine", "--color", "black", "--time", "3+0", "--seed", &seed, "--moves", &given,
        ];
        let said = desk
            .run_with_input(&args, &typed.collect::<String>())
            .succeeded()
            .out;
        saved = desk.read(
            said.split("Saved as ")
                .nth(1)
                .unwrap()
                .lines()
                .next()
                .unwrap(),
        );
        given = moves_of(&read(&saved));
    }
    read(&saved)
}

fn in_the_web_app(desk: &Desk, steps: &[Step]) -> Record {
    let mut site = Site::open(desk, &[]);
    let order =
        json!({ "bot": "mine", "color": "black", "time": "3+0", "seed": SEED, "hurry": true });
    let game = site.ask("POST /api/games", order);
    site.until(&game, |state| state["legal"][0].is_string());
    for step in steps {
        match step {
            Play(mv) | Outlast(mv) => drop(site.play(&game, mv)),
            Takeback => drop(site.command(&game, json!({ "do": "undo" }))),
            OfferDraw | AcceptDraw => drop(site.command(&game, json!({ "do": "draw" }))),
            Restart => {
                drop(site);
                site = Site::open(desk, &[]);
            }
        }
    }
    last_saved(desk)
}

fn over_uci(desk: &Desk, steps: &[Step]) -> Record {
    let go = |moves: &[String]| {
        format!(
            "position startpos moves {}\ngo wtime 180000 btime 180000",
            moves.join(" ")
        )
    };
    let mut gui = Gui::launch(desk, &["uci", "mine"]);
    let mut moves = vec![gui.best_move(&go(&[]))];
    for step in steps {
        match *step {
            Play(mv) => {
                moves.push(mv.to_owned());
                moves.push(gui.best_move(&go(&moves)));
            }
            Outlast(mv) => {
                moves.push(mv.to_owned());
                assert!(gui.holds_its_move(&go(&moves)));
                gui.send(&format!("position startpos moves {}", moves.join(" ")));
            }
            Takeback => moves.truncate(moves.len() - 2),
            Restart => gui = Gui::launch(desk, &["uci", "mine"]),
            // UCI has no word for them.
            OfferDraw | AcceptDraw => {}
        }
    }
    let lines = gui.ask("pgn\nisready", "readyok");
    let pgn: Vec<&str> = lines
        .iter()
        .filter_map(|line| line.strip_prefix("info string "))
        .collect();
    read(&pgn.join("\n"))
}

async fn on_lichess(script: &Script) -> Record {
    let (mock, desk) = set_up().await;
    write_bot(&desk, script);
    let mut online = Online::start(&desk, &["mine"]);
    mock.challenge(
        Table::new(LICHESS_ID, White).with(|table| (table.sits_from, table.seconds) = (0, 180)),
    );
    let reach = async |plies: usize| {
        mock.until("a move", |site| {
            site.table(LICHESS_ID).history.plies() == plies
        })
        .await
    };
    let change = |change: &dyn Fn(&mut Table)| change(mock.site().table(LICHESS_ID));

    reach(1).await;
    for &step in &script.steps {
        let plies = mock.site().table(LICHESS_ID).history.plies();
        match step {
            Play(mv) | Outlast(mv) => {
                change(&|table| (table.script, table.sits_from) = (vec![mv; plies], plies + 1));
                reach(plies + if step == Play(mv) { 2 } else { 1 }).await;
                change(&|table| table.sits_from = 0);
                if step == Outlast(mv) {
                    change(&|table| table.end("outoftime", Some(Black)));
                }
            }
            Takeback => change(&|table| {
                table.history.truncate(plies - 2);
                table.send_state();
            }),
            OfferDraw => change(&|table| {
                table.offers_draw = true;
                table.send_state();
            }),
            AcceptDraw => change(&|table| {
                assert!(table.was_offered_a_draw);
                table.end("draw", None);
            }),
            Restart => {
                drop(online);
                online = Online::start(&desk, &["mine"]);
            }
        }
    }
    let is_over = || {
        ["won (", "drawn (", "lost ("]
            .iter()
            .any(|word| log(&desk).contains(word))
    };
    tokio::task::block_in_place(|| eventually("the game ends", is_over));
    read(&desk.read(&format!("home/lichess/foiblebot/{LICHESS_ID}.pgn")))
}

/// Both sides are bots there, so nobody takes a move back, or speaks out of turn.
fn in_the_arena(desk: &Desk, steps: &[Step]) -> Option<Record> {
    if steps
        .iter()
        .any(|step| [Takeback, OfferDraw].contains(step))
    {
        return None;
    }
    let openings = json!({ "books": [], "black": { "repertoire": [{ "moves": LINE }] } });
    desk.write_json(
        "other.json",
        &bot(json!({ "openings": openings, "draws": { "accept": { "margin": 10_000 } } })),
    );
    let command = format!(
        "arena mine other.json --games 1 --openings none --time 3+0 --seed {ARENA_SEED} --pgn games.pgn"
    );
    desk.ask(&command);
    if steps.contains(&Restart) {
        let whole = desk.read("games.pgn");
        desk.write("games.pgn", &whole[..whole.len() - 40]);
        desk.ask(&command);
    }
    Some(read(&desk.read("games.pgn")))
}

#[tokio::test(flavor = "multi_thread")]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn every_front_end_gives_the_same_record() {
    for script in scripts() {
        let desk = || {
            let desk = Desk::new();
            write_bot(&desk, &script);
            desk
        };
        let records = [
            (
                "the terminal",
                Some(in_the_terminal(&desk(), &script.steps)),
            ),
            ("the web app", Some(in_the_web_app(&desk(), &script.steps))),
            ("UCI", Some(over_uci(&desk(), &script.steps))),
            ("Lichess", Some(on_lichess(&script).await)),
            ("the arena", in_the_arena(&desk(), &script.steps)),
        ];

        let line = crate::support::game(LINE).prefix(script.plies);
        let opening = records[0]
            .1
            .as_ref()
            .unwrap()
            .tag("Opening")
            .unwrap()
            .to_owned();
        for (front_end, record) in records
            .iter()
            .filter_map(|(name, record)| Some((*name, record.as_ref()?)))
        {
            // A GUI never says how a game ended, so over UCI only the board can.
            let is_untold = front_end == "UCI" && line.ending().is_none();
            let end = if is_untold {
                ["*", "unterminated", ""]
            } else {
                script.end
            };
            let names = [
                "Result",
                "Termination",
                "Ending",
                "WhitePremoves",
                "Opening",
                "TimeControl",
                "WhiteBot",
            ];
            let tags = names.map(|name| record.tags.get(name).map_or("", String::as_str));
            let expected = [
                end[0],
                end[1],
                end[2],
                script.premoves,
                &opening,
                "180+0",
                "mine",
            ];
            assert_eq!(
                (record.history.moves(), tags),
                (line.moves(), expected),
                "{}, through {front_end}",
                script.name
            );
        }
    }
}
