//! Prints the JSON Schema of the routes' answers, from which `./x web` generates the app's types.

fn main() -> serde_json::Result<()> {
    serde_json::to_writer(std::io::stdout(), &foible_app::answers_schema())
}
