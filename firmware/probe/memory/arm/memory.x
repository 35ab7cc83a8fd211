/* The micro:bit's, which also fits in an MPS2 AN386. QEMU loads the job just past the code. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

JOB = ORIGIN(FLASH) + LENGTH(FLASH);
