/* The micro:bit's nRF51. Nothing here or in strafix has writable statics, so all RAM is stack. */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 256K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(RAM) + LENGTH(RAM))
    LONG(reset | 1)
    *(.text* .rodata*)
  } > FLASH
  .statics : { *(.data* .bss*) } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.statics) == 0, "there is no start-up code to initialise statics")
