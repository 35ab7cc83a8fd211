//! An image's bytes in flash, and the files that boards take them in.

use anyhow::{Context, Result, anyhow, ensure};
use ihex::Record;
use object::LittleEndian as LE;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};

const PICO_FLASH: u32 = 0x1000_0000;
const ERASED: u8 = 0xff;

/// The contents of flash, from `start` on.
pub struct Flash {
    start: u32,
    bytes: Vec<u8>,
}

impl Flash {
    pub fn read(elf: &[u8]) -> Result<Self> {
        let headers = ElfFile32::<LE>::parse(elf)?.elf_program_headers().iter();
        let stored = headers.filter(|part| part.p_type(LE) == PT_LOAD && part.p_filesz(LE) > 0);
        let start = stored.clone().map(|part| part.p_paddr(LE)).min().context("an empty image")?;
        let mut bytes = Vec::new();
        for part in stored {
            let data = part.data(LE, elf).map_err(|()| anyhow!("the image is cut short"))?;
            let offset = (part.p_paddr(LE) - start) as usize;
            bytes.resize(bytes.len().max(offset + data.len()), ERASED);
            bytes[offset..][..data.len()].copy_from_slice(data);
        }
        Ok(Self { start, bytes })
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_for_pico(&self) -> bool {
        self.start == PICO_FLASH
    }

    pub fn to_hex(&self) -> Result<String> {
        ensure!(!self.is_for_pico(), "a Pico takes a .uf2 file: use --uf2");
        let mut records = Vec::new();
        for (address, row) in self.blocks(16) {
            let offset = address as u16;
            if offset == 0 {
                records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
            }
            records.push(Record::Data { offset, value: row.to_vec() });
        }
        records.push(Record::EndOfFile);
        Ok(ihex::create_object_file_representation(&records)?)
    }

    pub fn to_uf2(&self) -> Result<Vec<u8>> {
        const PAGE: u32 = 256;
        const HAS_FAMILY: u32 = 0x2000;
        const RP2040: u32 = 0xe48b_ff56;
        const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
        ensure!(self.is_for_pico(), "a micro:bit takes a .hex file: use --hex");
        let count = (self.len() as u32).div_ceil(PAGE);
        let blocks = self.blocks(PAGE as usize).zip(0..).flat_map(|((address, page), index)| {
            let head = [MAGIC[0], MAGIC[1], HAS_FAMILY, address, PAGE, index, count, RP2040];
            let mut block = [head.map(u32::to_le_bytes).as_flattened(), page].concat();
            block.resize(508, 0);
            block.extend(MAGIC[2].to_le_bytes());
            block
        });
        Ok(blocks.collect())
    }

    fn blocks(&self, size: usize) -> impl Iterator<Item = (u32, &[u8])> {
        (self.start..).step_by(size).zip(self.bytes.chunks(size))
    }
}
