// A player on a Cortex-M0 with no C library and no heap. It prints through semihosting.

#include <strafix.h>

static void sweep_floor(void *user, const StrafixSweep *sweep, StrafixHit *hit) {
  static const StrafixBox floor = {
      .bounds = {STRAFIX_VEC3(-4096, -4096, -16), STRAFIX_VEC3(4096, 4096, 0)}};
  (void)user;
  strafix_trace_boxes(&floor, 1, sweep, hit, NULL);
}

static StrafixStatus play(uint64_t *checksum, StrafixError *error) {
  const StrafixCallbacks callbacks = {.sweep = sweep_floor};
  StrafixWorld world;
  StrafixRules rules;
  StrafixPlayer player;
  StrafixStatus status = strafix_world_from_callbacks(&world, &callbacks, error);
  if (!status) status = strafix_rules_preset(&rules, "bhop", error);
  if (!status) status = strafix_player_spawn(&player, NULL, &rules, &world, error);
  for (int tick = 0; tick < 500 && !status; tick++) {
    const StrafixInput input = {.side = -STRAFIX_AXIS_FULL,
                                .buttons = STRAFIX_BUTTON_JUMP,
                                .yaw = (StrafixAngle)(tick * 300)};
    status = strafix_player_step(&player, input, &rules, &world, NULL, error);
  }
  return status ? status : strafix_player_checksum(&player, checksum, error);
}

enum { WRITE_TEXT = 0x04, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

static void semihost(uintptr_t operation, uintptr_t argument) {
  register uintptr_t r0 __asm__("r0") = operation, r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void reset(void) {
  StrafixError error;
  uint64_t checksum = 0;
  const StrafixStatus status = play(&checksum, &error);
  char line[] = "cortex-m ................\n";
  for (char *digit = line + sizeof line - 3; *digit == '.'; digit--, checksum >>= 4) {
    *digit = "0123456789abcdef"[checksum & 15];
  }
  semihost(WRITE_TEXT, (uintptr_t)(status ? error.message : line));
  semihost(EXIT, status ? FAILED : FINISHED);
}
