//! `foible serve`

use std::io;
use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Result;
use foible::Host;
use foible::bot::Seed;
use foible::library::bots::DEFAULT_BOT;
use foible_web::Server;
use serde::Serialize;

use crate::output::{BOLD, DIM, Output};

const TOKEN_VARIABLE: &str = "FOIBLE_WEB_TOKEN";

#[derive(clap::Args)]
pub(crate) struct ServeArgs {
    /// 0 picks a free one
    #[arg(long, default_value_t = 7364)]
    port: u16,
    /// The address to listen on. Any but this machine's own needs a token
    #[arg(long, alias = "host", value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// What your browser must show to get in; guests get a link of their own. FOIBLE_WEB_TOKEN keeps it out of the list of processes
    #[arg(long)]
    token: Option<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

#[derive(Serialize)]
struct Serving<'a> {
    url: &'a str,
    guest_url: Option<&'a str>,
}

pub(crate) async fn run(args: ServeArgs, out: &mut Output) -> Result<()> {
    let (host, token) = (
        Host::discover()?,
        args.token.or(std::env::var(TOKEN_VARIABLE)
            .ok()
            .filter(|token| !token.is_empty())),
    );
    let server = Server::bind(host.clone(), SocketAddr::new(args.listen, args.port), token).await?;
    // This says what is missing, and spares the first game the wait.
    if let Some(bot) = out.or_notice(host.load_built_in(DEFAULT_BOT)) {
        let prepared = host.player(bot, Seed(0)).prepare().await;
        out.or_notice(prepared)
            .into_iter()
            .for_each(|notices| out.notices(notices));
    }
    let (url, guest_url) = (server.url.as_str(), server.guest_url.as_deref());
    let mut text = format!("Foible is at {BOLD}{url}{BOLD:#}\n");
    if let Some(link) = guest_url {
        text += &format!("Guests, who can only play, open {BOLD}{link}{BOLD:#}\n");
    }
    if args.listen.is_unspecified() {
        text += "On other machines, write this one's name or address in place of localhost.\n";
    }
    text += &format!("{DIM}Ctrl-C stops it; games are kept.{DIM:#}");
    out.line(if out.json {
        serde_json::to_string(&Serving { url, guest_url })?
    } else {
        text
    })?;
    if !args.no_open && io::stdout().is_terminal() {
        // Without a browser, the address above still serves.
        let _ = open::that_detached(&server.url);
    }
    Ok(server.run().await?)
}
