//! Prints the JSON Schema of the routes' answers, from which `./x web` generates the app's types.

fn main() {
    println!("{}", foible_web::answers_schema());
}
