//! How QUIC and TLS are set up, at both ends:
//! the timeouts, the bounds on memory, and a certificate check that leaves it to the pin to decide on trust.

use std::any::Any;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory};
use quinn::crypto::rustls::{HandshakeData, QuicClientConfig, QuicServerConfig};
use quinn::rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use quinn::rustls::crypto::{self, WebPkiSupportedAlgorithms};
use quinn::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use quinn::{ClientConfig, Connection, ServerConfig, TransportConfig};

use crate::net::limits::IDLE_TIMEOUT;
use crate::net::protocol::Protocol;
use crate::store::identity::{Fingerprint, Identity};

pub const SERVER_NAME: &str = "crazy-marbles";
const KEEP_ALIVE: Duration = Duration::from_millis(400);
const BYTES_IN_FLIGHT: u64 = 32 << 10;
const BUFFER_BYTES: u32 = 128 << 10;
/// Older datagrams give way to newer ones beyond this.
const DATAGRAM_BUFFER_BYTES: usize = 8 << 10;

pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(2).build()
}

/// `protocols` has the newest first.
pub fn server_config(identity: &Identity, protocols: &[Protocol]) -> anyhow::Result<ServerConfig> {
    let key = PrivatePkcs8KeyDer::from(identity.key.clone());
    let mut tls = rustls::ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_no_client_auth()
        .with_single_cert(vec![identity.certificate.clone().into()], key.into())?;
    tls.alpn_protocols = protocols.iter().map(|&protocol| application_name(protocol)).collect();
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config.transport_config(transport(1)?).max_incoming(1024).incoming_buffer_size(16 << 10);
    Ok(config)
}

pub fn client_config() -> anyhow::Result<ClientConfig> {
    let builder = rustls::ClientConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?;
    let verifier = KeyOnlyVerifier(provider().signature_verification_algorithms);
    let mut tls =
        builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();
    tls.alpn_protocols = Protocol::NEWEST_FIRST.map(application_name).into();
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(transport(0)?);
    Ok(config)
}

/// Every release offers the oldest, so that any two get far enough to say how they differ.
fn application_name(protocol: Protocol) -> Vec<u8> {
    match protocol {
        Protocol::PlainLevels => b"crazy-marbles".to_vec(),
        Protocol::AllGames => b"crazy-marbles/2".to_vec(),
    }
}

/// The newest that both ends offered in the handshake.
pub fn protocol_of(connection: &Connection) -> Protocol {
    let handshake = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok());
    let agreed = handshake.and_then(|handshake| handshake.protocol);
    let is_agreed = |protocol: &Protocol| agreed == Some(application_name(*protocol));
    Protocol::NEWEST_FIRST.into_iter().find(is_agreed).unwrap_or(Protocol::OLDEST)
}

/// Of the certificate whose key the server has shown that it holds.
pub fn fingerprint(connection: &Connection) -> Option<Fingerprint> {
    let chain = connection.peer_identity()?.downcast::<Vec<CertificateDer>>().ok()?;
    chain.first().map(|certificate| Fingerprint::of(certificate))
}

#[expect(deprecated, reason = "it has no post-quantum key exchange, but it builds with a C compiler alone")]
fn provider() -> Arc<crypto::CryptoProvider> {
    Arc::new(crypto::ring::default_provider())
}

/// The other end may open this many streams.
fn transport(streams: u32) -> anyhow::Result<Arc<TransportConfig>> {
    let mut config = TransportConfig::default();
    config
        .max_idle_timeout(Some(IDLE_TIMEOUT.try_into()?))
        .keep_alive_interval(Some(KEEP_ALIVE))
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u32.into())
        .stream_receive_window(BUFFER_BYTES.into())
        .receive_window(BUFFER_BYTES.into())
        .send_window(BUFFER_BYTES.into())
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER_BYTES))
        .datagram_send_buffer_size(DATAGRAM_BUFFER_BYTES)
        .congestion_controller_factory(Arc::new(SteadyWindow));
    Ok(Arc::new(config))
}

/// A race sends at one low rate whatever is lost. The usual controllers answer the steady losses of a poor
/// wireless link by shrinking the window to two packets, which would hold back snapshots for a round trip.
#[derive(Clone, Copy)]
struct SteadyWindow;

impl ControllerFactory for SteadyWindow {
    fn build(self: Arc<Self>, _: Instant, _: u16) -> Box<dyn Controller> {
        Box::new(Self)
    }
}

impl Controller for SteadyWindow {
    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, _: u64) {}

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        BYTES_IN_FLIGHT
    }

    fn initial_window(&self) -> u64 {
        BYTES_IN_FLIGHT
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(Self)
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

/// Checks only that the server holds its certificate's key. Whether that is the right certificate
/// is decided from its [`fingerprint`], after the handshake and before anything is sent.
#[derive(Debug)]
struct KeyOnlyVerifier(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for KeyOnlyVerifier {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
