//! The live page: a local server that answers each question with a [`crate::render::page::Page`].

mod assets;
mod campaign;
mod command;
mod fields;
mod form;
mod guard;
mod outline;
mod routes;
mod served;
mod source;
mod work;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

pub use self::served::Served;
pub use self::source::Source;
use crate::error::{Error, Result};

pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on this computer alone. Port 0 is any that is free.
    pub fn bind(port: u16) -> Result<Self> {
        let listen = || -> io::Result<Self> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { port: listener.local_addr()?.port(), listener })
        };
        listen().map_err(|cause| {
            Error::input(format!("cannot listen on port {port}: {cause}"))
                .at("--port")
                .help("choose another, or 0 for any that is free")
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the program is ended.
    pub fn run(self, served: Served) -> Result<()> {
        let serve = async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Without this, a small answer may wait 40 ms for the one before it to be acknowledged.
            let listener = axum::serve::ListenerExt::tap_io(listener, |socket| _ = socket.set_nodelay(true));
            axum::serve(listener, routes::router(served, self.port)).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(|cause| Error::input(format!("the server stopped: {cause}")).help("start it again"))
    }
}
