//! The demo on a Raspberry Pi Pico: an RP2040, with a 125 MHz Cortex-M0+.

#![no_std]
#![no_main]

use cortex_m_rt::{ExceptionFrame, exception};
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::{PinState, Pins};
use rp2040_hal::uart::{DataBits, StopBits, UartConfig, UartPeripheral};
use rp2040_hal::{Clock, Sio, Timer, Watchdog, clocks, entry, pac};
use strafix_demo::{BAUD_RATE, Board, Buttons, Crash, Gauge};

/// The boot ROM runs this first, to set up the Pico's flash chip.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

const CRYSTAL_HZ: u32 = 12_000_000;

/// A bar of LEDs is a matrix of one row. The row's pin is the Pico's own LED.
const LEDS: &[(usize, usize)] = &[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7)];

#[entry]
fn main() -> ! {
    let mut chip = pac::Peripherals::take().unwrap();
    let clocks = clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut chip.RESETS,
        &mut Watchdog::new(chip.WATCHDOG),
    )
    .unwrap();
    let timer = Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);

    let bank = Sio::new(chip.SIO).gpio_bank0;
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, &mut chip.RESETS);
    // The pull-up keeps an unconnected line from looking like a host.
    let wires = (pins.gpio0.into_function(), pins.gpio1.into_pull_up_input().into_function());
    let config = UartConfig::new(HertzU32::Hz(BAUD_RATE), DataBits::Eight, None, StopBits::One);
    let serial = UartPeripheral::new(chip.UART0, wires, &mut chip.RESETS)
        .enable(config, clocks.peripheral_clock.freq())
        .unwrap();

    let row = pins.gpio25.into_push_pull_output_in_state(PinState::Low).into_dyn_pin();
    let columns = [
        pins.gpio2.into_push_pull_output().into_dyn_pin(),
        pins.gpio3.into_push_pull_output().into_dyn_pin(),
        pins.gpio4.into_push_pull_output().into_dyn_pin(),
        pins.gpio5.into_push_pull_output().into_dyn_pin(),
        pins.gpio6.into_push_pull_output().into_dyn_pin(),
        pins.gpio7.into_push_pull_output().into_dyn_pin(),
        pins.gpio8.into_push_pull_output().into_dyn_pin(),
        pins.gpio9.into_push_pull_output().into_dyn_pin(),
    ];
    strafix_demo::run(Board {
        serial,
        now_us: || timer.get_counter_low(),
        buttons: Buttons {
            left: pins.gpio14.into_pull_up_input().into_dyn_pin(),
            right: pins.gpio15.into_pull_up_input().into_dyn_pin(),
        },
        gauge: Gauge::new([row], columns, LEDS),
    })
}

/// Sends without the HAL's driver.
fn send_directly(bytes: &[u8]) {
    // SAFETY: this runs only after a crash, when the driver never runs again.
    let uart = unsafe { pac::UART0::steal() };
    for &byte in bytes {
        while uart.uartfr().read().txff().bit_is_set() {}
        // SAFETY: the register takes any byte.
        uart.uartdr().write(|register| unsafe { register.data().bits(byte) });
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
