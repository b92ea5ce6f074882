//! A WebSocket to the server that sent the page. It is closed when it is dropped.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./socket.js")]
extern "C" {
    type ServerSocket;
    #[wasm_bindgen(constructor)]
    fn new(on_message: JsValue, on_end: JsValue) -> ServerSocket;
    #[wasm_bindgen(method)]
    fn send(this: &ServerSocket, bytes: Vec<u8>);
    #[wasm_bindgen(method, js_name = isStalled)]
    fn is_stalled(this: &ServerSocket) -> bool;
    #[wasm_bindgen(method)]
    fn close(this: &ServerSocket);

    #[wasm_bindgen(js_name = serverHost)]
    pub fn server_host() -> String;
    #[wasm_bindgen(js_name = serverPort)]
    pub fn server_port() -> u16;
}

pub struct Socket(ServerSocket);

impl Socket {
    /// `on_end` is given the closing code and a sentence, which is empty if the server just went silent.
    pub fn open(on_message: impl Fn(&[u8]) + 'static, on_end: impl Fn(u16, &str) + 'static) -> Self {
        let on_message = Closure::<dyn Fn(Vec<u8>)>::new(move |bytes: Vec<u8>| on_message(&bytes));
        let on_end = Closure::<dyn Fn(u16, String)>::new(move |code, words: String| on_end(code, &words));
        Self(ServerSocket::new(on_message.into_js_value(), on_end.into_js_value()))
    }

    /// Until the socket is open, it waits.
    pub fn send(&self, bytes: Vec<u8>) {
        self.0.send(bytes);
    }

    /// Much that was sent has yet to leave.
    pub fn is_stalled(&self) -> bool {
        self.0.is_stalled()
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.0.close();
    }
}
