//! The WebSocket settings of both ends.

use minoduel_shared::protocol::MAX_SERVER_BYTES;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// Small buffers: the defaults take 130 KiB a connection, and zero most of that on each read.
/// The largest message takes 64 reads or more, and a batch of inputs takes one.
pub fn config(max_incoming_bytes: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size((max_incoming_bytes / 64).min(1024))
        .write_buffer_size(1024)
        .max_write_buffer_size(2 * MAX_SERVER_BYTES)
        .max_message_size(Some(max_incoming_bytes))
        .max_frame_size(Some(max_incoming_bytes))
}
