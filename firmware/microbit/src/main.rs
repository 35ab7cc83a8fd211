//! The demo on a BBC micro:bit v1: an nRF51822, with a 16 MHz Cortex-M0 and 16 KB of RAM.

#![no_std]
#![no_main]

use cortex_m_rt::{ExceptionFrame, entry, exception};
use nrf51_hal::gpio::{Disconnected, Level, Pin, p0};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};
use nrf51_hal::{Clocks, Timer, pac};
use strafix_demo::{Board, Buttons, Crash, Gauge};

/// Where the 5 × 5 LEDs sit in the 3 × 9 matrix, from the bottom line up and from left to right.
#[rustfmt::skip]
const LEDS: &[(usize, usize)] = &[
    (2, 2), (1, 6), (2, 0), (1, 5), (2, 1),
    (0, 7), (0, 6), (0, 5), (0, 4), (0, 3),
    (1, 1), (0, 8), (1, 2), (2, 8), (1, 0),
    (2, 3), (2, 4), (2, 5), (2, 6), (2, 7),
    (0, 0), (1, 3), (0, 1), (1, 4), (0, 2),
];

#[entry]
fn main() -> ! {
    let chip = pac::Peripherals::take().unwrap();
    // The internal oscillator is too far off for a UART.
    Clocks::new(chip.CLOCK).enable_ext_hfosc();
    // Only TIMER0 has 32 bits. The HAL runs it at 1 MHz.
    let mut timer = Timer::periodic(chip.TIMER0);
    timer.start(u32::MAX);

    let pins = p0::Parts::new(chip.GPIO);
    let to_usb = Pins {
        txd: pins.p0_24.into_push_pull_output(Level::High).degrade(),
        rxd: pins.p0_25.into_floating_input().degrade(),
        cts: None,
        rts: None,
    };
    let serial = Uart::new(chip.UART0, to_usb, Parity::EXCLUDED, Baudrate::BAUD115200);
    // The HAL sends a byte only after the one before has left, and starts that chain with a byte
    // written while the UART is still off. QEMU drops that byte, so send another.
    let enabled_at = timer.read();
    while timer.read() - enabled_at < 1000 {}
    send_directly(&[0]);

    let output = |pin: Pin<Disconnected>| pin.into_push_pull_output(Level::Low);
    let rows = [pins.p0_13.degrade(), pins.p0_14.degrade(), pins.p0_15.degrade()];
    let columns = [
        pins.p0_04.degrade(),
        pins.p0_05.degrade(),
        pins.p0_06.degrade(),
        pins.p0_07.degrade(),
        pins.p0_08.degrade(),
        pins.p0_09.degrade(),
        pins.p0_10.degrade(),
        pins.p0_11.degrade(),
        pins.p0_12.degrade(),
    ];
    strafix_demo::run(Board {
        serial,
        now_us: || timer.read(),
        buttons: Buttons {
            left: pins.p0_17.into_pullup_input().degrade(),
            right: pins.p0_26.into_pullup_input().degrade(),
        },
        gauge: Gauge::new(rows.map(output), columns.map(output), LEDS),
    })
}

/// Sends without the HAL's driver, and leaves the UART ready for it.
fn send_directly(bytes: &[u8]) {
    // SAFETY: the driver keeps no state outside the registers, and is not running.
    let uart = unsafe { &*pac::UART0::ptr() };
    for &byte in bytes {
        uart.events_txdrdy.reset();
        // SAFETY: the register takes any byte.
        uart.txd.write(|register| unsafe { register.bits(byte.into()) });
        while uart.events_txdrdy.read().bits() == 0 {}
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    Crash::Panic(info.location()).report(send_directly)
}

#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    Crash::Fault { address: frame.pc() }.report(send_directly)
}
