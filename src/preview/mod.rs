//! Tuning a chain in the browser: a local server, and the page that it serves.

mod access;
mod server;
mod studio;
mod tuning;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use crate::chain::Pad;
use crate::diagnostic::{Diagnostic, Result};
use crate::gpu::Device;
use crate::job::Reading;
use studio::Studio;

const DEFAULT_PORT: u16 = 7437;

#[derive(clap::Args)]
pub struct PreviewOptions {
    /// Pictures, folders or patterns
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// An effect to start with. Repeat it for a chain
    #[arg(short, long = "effect", value_name = "SPEC")]
    effects: Vec<String>,
    /// The padding to start with
    #[arg(long, value_name = "N|auto", value_parser = Pad::parse)]
    pad: Option<Pad>,
    /// The port on 127.0.0.1; 0 picks a free one (default: 7437, or a free one if that is taken)
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    device: Device,
}

pub struct Preview {
    listener: TcpListener,
    address: SocketAddr,
    /// The first part of every path. Other users of the machine, and other pages, cannot guess it.
    token: String,
    studio: Studio,
}

impl Preview {
    pub fn start(options: PreviewOptions) -> Result<Self> {
        let ports = options.port.map_or(vec![DEFAULT_PORT, 0], |port| vec![port]);
        let studio = Studio::new(options)?;
        let addresses: Vec<SocketAddr> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let listener = TcpListener::bind(&addresses[..]).map_err(|error| {
            Diagnostic::usage(format!("cannot listen: {error}"))
                .at(addresses[0])
                .hint("--port 0 picks a free port")
        })?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(Diagnostic::file)?;
        let token = format!("{:032x}", u128::from_le_bytes(secret));
        Ok(Self { address: listener.local_addr()?, listener, token, studio })
    }

    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.token)
    }

    /// Answers requests until the process ends.
    pub fn serve(self) -> Result<()> {
        let router = server::router(self.studio, self.address, &self.token);
        self.listener.set_nonblocking(true)?;
        let serve = async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await };
        Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve)?)
    }
}
