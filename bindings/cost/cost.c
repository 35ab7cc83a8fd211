// `cost WORLD INPUTS`: cost.rs, through the C interface.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strafix.h>
#include <time.h>

enum { PASSES = 10, PLAYERS = 64, TICKS = 2000 };

static StrafixError error;
static StrafixInput inputs[TICKS][PLAYERS];
static uint8_t baked[1 << 24];

static void check(StrafixStatus status) {
  if (status != STRAFIX_STATUS_OK) exit(fprintf(stderr, "%s\n", error.message));
}

static size_t read_file(const char *path, void *into, size_t capacity) {
  FILE *file = fopen(path, "rb");
  if (!file) exit(fprintf(stderr, "cannot read %s\n", path));
  const size_t length = fread(into, 1, capacity, file);
  fclose(file);
  return length;
}

static double now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

int main(int count, char **arguments) {
  if (count != 3) return fprintf(stderr, "usage: cost WORLD INPUTS\n");
  const StrafixSetting workload[] = {{"tick_ms", "15"}, {"hull.width", "32"}, {"hull.height", "72"}};
  StrafixWorld world;
  StrafixRules rules;
  StrafixPlayer players[PLAYERS];
  check(strafix_world_from_bytes(&world, baked, read_file(arguments[1], baked, sizeof baked), &error));
  read_file(arguments[2], inputs, sizeof inputs);
  check(strafix_rules_preset(&rules, "quake3", &error));
  check(strafix_rules_set(&rules, workload, 3, &error));

  double fastest[TICKS], ns = 0;
  uint64_t total = 0, all = 0, checksum;
  for (int pass = 0; pass < PASSES; pass++) {
    for (int index = 0; index < PLAYERS; index++) {
      check(strafix_player_spawn(&players[index], NULL, &rules, &world, &error));
    }
    total = 0;
    for (int tick = 0; tick < TICKS; tick++) {
      const double began = now_ns();
      for (int index = 0; index < PLAYERS; index++) {
        StrafixEvents events;
        check(strafix_player_step(&players[index], inputs[tick][index], &rules, &world, &events, &error));
        total += events.count;
      }
      const double took = now_ns() - began;
      if (pass == 0 || took < fastest[tick]) fastest[tick] = took;
    }
  }
  for (int tick = 0; tick < TICKS; tick++) ns += fastest[tick];
  for (int index = 0; index < PLAYERS; index++) {
    check(strafix_player_checksum(&players[index], &checksum, &error));
    all ^= checksum;
  }
  printf("%.1f %" PRIu64 " %" PRIx64 "\n", ns / (PLAYERS * TICKS), total, all);
}
