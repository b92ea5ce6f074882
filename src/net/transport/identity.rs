//! The certificate with which a server proves that it is the same one as last time.
//! It signs it itself, since players compare it with their pin and ask no authority.

use anyhow::Context;

use super::quic;
use crate::net::protocol::Protocol;
use crate::store::Folders;
use crate::store::identity::Identity;

pub fn fresh() -> anyhow::Result<Identity> {
    let made = rcgen::generate_simple_self_signed([quic::SERVER_NAME.to_owned()])
        .context("cannot make a certificate")?;
    Ok(Identity { certificate: made.cert.der().to_vec(), key: made.signing_key.serialize_der() })
}

/// The stored one, which is made on first use. If that is not to be had, `warn` is told why.
pub fn kept(folders: &Folders, mut warn: impl FnMut(String)) -> anyhow::Result<Identity> {
    let fresh = fresh()?;
    let is_usable = |identity: &Identity| quic::server_config(identity, &Protocol::NEWEST_FIRST).is_ok();
    Identity::load_or_keep(folders, &fresh, is_usable, &mut warn).or_else(|error| {
        warn(format!("{error:#}; this certificate is for one run only, so players will see it change"));
        Ok(fresh)
    })
}
