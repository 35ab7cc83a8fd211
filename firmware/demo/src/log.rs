//! The `defmt` logger. It queues the log, so that it never lands inside an answer to the host.

use core::cell::RefCell;

use critical_section::Mutex;
use strafix::link::{Frame, MAX_PAYLOAD, Message};

static QUEUE: Mutex<RefCell<Queue>> =
    Mutex::new(RefCell::new(Queue { encoder: defmt::Encoder::new(), bytes: heapless::Vec::new() }));

struct Queue {
    encoder: defmt::Encoder,
    bytes: heapless::Vec<u8, MAX_PAYLOAD>,
}

/// Sends what has been logged since the last call.
pub fn flush(send: impl FnOnce(&[u8])) {
    let bytes = critical_section::with(|token| {
        // A crash inside the logger leaves it borrowed, and must still be reported.
        let mut queue = QUEUE.borrow(token).try_borrow_mut().ok()?;
        (!queue.bytes.is_empty()).then(|| core::mem::take(&mut queue.bytes))
    });
    if let Some(bytes) = bytes {
        Frame { sequence: 0, message: Message::Log(&bytes) }.send(send);
    }
}

fn encode(step: impl FnOnce(&mut defmt::Encoder, &mut dyn FnMut(&[u8]))) {
    critical_section::with(|token| {
        if let Ok(mut queue) = QUEUE.borrow(token).try_borrow_mut() {
            let Queue { encoder, bytes } = &mut *queue;
            // A full queue loses lines. The decoder skips to the next whole one.
            step(encoder, &mut |encoded| _ = bytes.extend_from_slice(encoded));
        }
    });
}

#[defmt::global_logger]
struct Logger;

// SAFETY: every access is inside a critical section. The firmware enables no interrupts, so only
// a crash, which never returns, can start a line inside another.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        encode(|encoder, queue| encoder.start_frame(queue));
    }

    unsafe fn write(bytes: &[u8]) {
        encode(|encoder, queue| encoder.write(bytes, queue));
    }

    unsafe fn release() {
        encode(|encoder, queue| encoder.end_frame(queue));
    }

    unsafe fn flush() {}
}

// The linker script would supply this, but tests on the host have none.
defmt::timestamp!("");
