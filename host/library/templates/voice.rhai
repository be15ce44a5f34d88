about("Greets you, and notices your slips");

// A line to say. With no value, it stays silent.
fn speak(event) {
    switch event.name {
        "start" => "Beep. Good luck!",
        "your-blunder" => `Was ${event.detail("move")} wise?`,
        "end" => "Thank you for the game.",
    }
}
