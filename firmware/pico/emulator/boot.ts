// Runs the .uf2 file that it is given on an emulated RP2040, with UART0 on standard output.

import { readFileSync, writeSync } from "node:fs";
import { ConsoleLogger, LogLevel, Simulator } from "rp2040js";

const FLASH = 0x1000_0000;
const RAM_END = 0x2004_2000;
const BLOCK_BYTES = 512;
const BUTTONS = [14, 15];

const simulator = new Simulator();
const chip = simulator.rp2040;
chip.logger = new ConsoleLogger(LogLevel.Error);

const uf2 = readFileSync(process.argv[2]);
for (let block = 0; block < uf2.length; block += BLOCK_BYTES) {
  const address = uf2.readUInt32LE(block + 12);
  const length = uf2.readUInt32LE(block + 16);
  chip.flash.set(uf2.subarray(block + 32, block + 32 + length), address - FLASH);
}

for (const pin of BUTTONS) chip.gpio[pin].setInputValue(true);
chip.uart[0].onByte = (byte) => writeSync(process.stdout.fd, Uint8Array.of(byte));

// The emulator comes without a boot ROM, so start where that would end: at the second-stage loader.
chip.core.SP = RAM_END;
chip.core.LR = 0;
chip.core.PC = FLASH;
simulator.execute();
