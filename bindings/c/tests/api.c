// The C interface as callers get it wrong, and the parts that the examples leave out.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strafix.h>
#include <string.h>

static StrafixError error;
static StrafixRules rules;
static StrafixWorld world;
static StrafixPlayer start;
static const StrafixInput idle = {0}, forward = {.forward = STRAFIX_AXIS_FULL};

static void expect(bool holds, const char *claim, int line) {
  if (holds) return;
  fprintf(stderr, "api.c:%d: %s (last message: %s)\n", line, claim, error.message);
  exit(EXIT_FAILURE);
}

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define OK(function, ...) EXPECT(strafix_##function(__VA_ARGS__, &error) == STRAFIX_STATUS_OK)
// With and without somewhere to put the message.
#define FAILS(code, words, function, ...)                                    \
  EXPECT(strafix_##function(__VA_ARGS__, NULL) == STRAFIX_STATUS_##code &&   \
         strafix_##function(__VA_ARGS__, &error) == STRAFIX_STATUS_##code && \
         error.status == STRAFIX_STATUS_##code && strstr(error.message, words))

static uint64_t checksum_of(const StrafixPlayer *player) {
  uint64_t checksum;
  OK(player_checksum, player, &checksum);
  return checksum;
}

// A lift under the spawn, and a custom trigger over it.
static const StrafixBox boxes[] = {
    {.bounds = {STRAFIX_VEC3(-999, -999, -8), STRAFIX_VEC3(999, 999, 0)}, {.id = 7, .body = 1}},
    {.bounds = {STRAFIX_VEC3(99, -99, 0), STRAFIX_VEC3(120, 99, 999)}, {STRAFIX_KIND_TRIGGER, 0, 0, 0}},
};
static const StrafixAction bell = {.kind = STRAFIX_ACTION_KIND_CUSTOM, .id = 42};

static void set_up(void) {
  static uint8_t bytes[1024];
  const StrafixKeyframe route[] = {{0, {0}}, {4000000, STRAFIX_VEC3(0, 0, 64)}, {8000000, {0}}};
  const StrafixPlatform lift = {route, 3, {0}};
  const StrafixSpawn spawn = {{0}, STRAFIX_DEGREES(-90)};
  const StrafixLevel level = {boxes, 2, NULL, 0, &spawn, 1, &bell, 1, &lift, 1};
  StrafixBuffer baked = {bytes, sizeof bytes, 0, 0};
  OK(bake, &level, &baked);
  FAILS(BAD_WORLD, "", world_from_bytes, &world, bytes, baked.length - 1);
  OK(world_from_bytes, &world, bytes, baked.length);
  OK(rules_preset, &rules, "HL2");
  OK(player_spawn, &start, NULL, &rules, &world);
}

static void null_pointers_are_named(void) {
  StrafixPlayer player = start;
  StrafixCallbacks callbacks = {0};
  StrafixBuffer nowhere = {NULL, 999, 0, 0};
  FAILS(NULL, "`player`", player_step, NULL, idle, &rules, &world, NULL);
  FAILS(NULL, "`rules`", player_step, &player, idle, NULL, &world, NULL);
  FAILS(NULL, "`world`", player_step, &player, idle, &rules, NULL, NULL);
  FAILS(NULL, "`inputs`", step_all, &player, NULL, 1, &rules, &world, NULL);
  FAILS(NULL, "`name`", rules_preset, &rules, NULL);
  FAILS(NULL, "`settings`", rules_set, &rules, NULL, 1);
  FAILS(NULL, "`bytes`", world_from_bytes, &world, NULL, 9);
  FAILS(NULL, "sweep", world_from_callbacks, &world, &callbacks);
  FAILS(NULL, "`checksum`", player_checksum, &player, NULL);
  FAILS(NULL, "`data`", player_save, &player, &nowhere);
  FAILS(NULL, "`sweep`", trace, &world, NULL, NULL);
  FAILS(NULL, "`level`", bake, NULL, &nowhere);
  OK(step_all, NULL, NULL, 0, &rules, &world, NULL);
}

static void invalid_values_change_nothing(void) {
  static StrafixRules no_rules;
  static StrafixWorld no_world;
  StrafixPlayer player = start, broken = start;
  const StrafixInput unknown_button = {.buttons = 128};
  broken.run.phase = 9;
  FAILS(INVALID, "not initialised", player_step, &player, idle, &no_rules, &world, NULL);
  FAILS(INVALID, "not initialised", player_step, &player, idle, &rules, &no_world, NULL);
  FAILS(INVALID, "BUTTON", player_step, &player, unknown_button, &rules, &world, NULL);
  FAILS(INVALID, "phase", player_step, &broken, idle, &rules, &world, NULL);
  FAILS(INVALID, "1024", step_all, &player, &idle, 1025, &rules, &world, NULL);
  FAILS(INVALID, "length", world_from_bytes, &world, (const uint8_t *)"", SIZE_MAX);
  FAILS(INVALID, "UTF-8", rules_preset, &rules, "\xff");
  EXPECT(checksum_of(&player) == checksum_of(&start));
}

static void rules_change_together_or_not_at_all(void) {
  StrafixRules changed = rules;
  char text[8];
  StrafixBuffer value = {(uint8_t *)text, sizeof text, 0, 0};
  const StrafixSetting settings[] = {{"gravity", "1.5"}, {"gravity", "lots"}, {"gravty", "1"}};
  FAILS(BAD_RULES, "quake3", rules_preset, &changed, "doom");
  FAILS(BAD_RULES, "gravity must be", rules_set, &changed, settings, 2);
  FAILS(BAD_RULES, "`gravty`", rules_set, &changed, settings + 2, 1);
  OK(rules_get, &changed, "gravity", &value);
  OK(rules_set, &changed, settings, 1);
  OK(rules_get, &changed, "gravity", &value);
  EXPECT(memcmp(text, "600\0" "1.5", sizeof text) == 0);
  FAILS(SHORT, "12 bytes", rules_get, &changed, "gravity", &value);
}

static void bad_levels_are_refused(void) {
  const float vertices[] = {0, 0, 0, 9, 0, 0, 0, NAN, 0};
  const uint32_t indices[] = {0, 1, 2, 3};
  StrafixMesh mesh = {vertices, 3, indices, 4, {0}};
  const StrafixLevel level = {.meshes = &mesh, .mesh_count = 1};
  StrafixBuffer baked = {0};
  FAILS(INVALID, "multiple of 3", bake, &level, &baked);
  mesh.index_count = 3;
  FAILS(BAD_WORLD, "shape 0", bake, &level, &baked);
  mesh.indices++;
  FAILS(INVALID, "last vertex", bake, &level, &baked);
}

static void a_ray_finds_the_lift_where_it_is(void) {
  StrafixSweep ray = {.from = {STRAFIX_VEC3(0, 0, 96), STRAFIX_VEC3(0, 0, 96)},
                      .delta = STRAFIX_VEC3(0, 0, -128), .time_us = 2000000};
  StrafixHit hit;
  StrafixVec3 offset;
  StrafixSpawn spawn;
  OK(trace, &world, &ray, &hit);
  EXPECT(hit.fraction == STRAFIX_RATIO_ONE / 2 && hit.normal.z == STRAFIX_RATIO_ONE);
  EXPECT(hit.surface.id == 7 && hit.surface.body == 1 && hit.surface.slip == 0);
  OK(world_body_offset, &world, 1, ray.time_us, &offset);
  EXPECT(STRAFIX_TO_UNITS(offset.z) == 32);
  OK(world_spawn, &world, 0, &spawn);
  EXPECT(spawn.yaw == 49152);
  FAILS(INVALID, "last spawn", world_spawn, &world, 1, &spawn);
  ray.reach = 1;
  FAILS(INVALID, "reach", trace, &world, &ray, &hit);
  ray.delta.x = INT32_MIN;
  FAILS(INVALID, "longer", trace, &world, &ray, &hit);
}

static void a_save_restores_a_push(void) {
  uint8_t bytes[STRAFIX_SAVED_BYTES];
  StrafixBuffer saved = {bytes, sizeof bytes - 1, 0, 0};
  StrafixPlayer player = start, restored;
  OK(player_push, &player, (StrafixVec3)STRAFIX_VEC3(1, 2, 300));
  FAILS(SHORT, "128", player_save, &player, &saved);
  saved.capacity = saved.needed;
  OK(player_save, &player, &saved);
  FAILS(BAD_SAVE, "not 127", player_restore, &restored, bytes, sizeof bytes - 1);
  OK(player_restore, &restored, bytes, sizeof bytes);
  EXPECT(checksum_of(&restored) == checksum_of(&player));
  EXPECT(restored.velocity.z == STRAFIX_UNITS(300) && start.on_ground && !restored.on_ground);
}

static int rings_in(const StrafixWorld *level) {
  StrafixPlayer player;
  StrafixEvents events;
  int rings = 0;
  OK(player_spawn, &player, NULL, &rules, level);
  for (int tick = 0; tick < 100; tick++) {
    OK(step_all, &player, &forward, 1, &rules, level, &events);
    for (uint32_t index = 0; index < events.count; index++) {
      const StrafixEvent *event = &events.list[index];
      rings += event->kind == STRAFIX_EVENT_KIND_ENTERED_TRIGGER && event->id == bell.id;
    }
  }
  return rings;
}

static void sweep_boxes(void *skin, const StrafixSweep *sweep, StrafixHit *hit) {
  StrafixSweep own = *sweep;
  if (!*(bool *)skin) own.skin = own.reach = 0;
  OK(trace_boxes, boxes, 2, &own, hit);
}

static void visit_boxes(void *user, const StrafixBounds *region, uint64_t time_us,
                        StrafixVisit visit, void *visitor) {
  (void)user, (void)region, (void)time_us;
  visit(visitor, &boxes[0]);
  visit(visitor, &boxes[1]);
}

static bool find_bell(void *user, uint16_t trigger, StrafixAction *action) {
  (void)user;
  *action = bell;
  return trigger == 0;
}

static void callbacks_ring_triggers_and_are_held_to_the_contract(void) {
  bool skin = true;
  const StrafixCallbacks callbacks = {&skin, 1, sweep_boxes, visit_boxes, find_bell, NULL, NULL};
  const StrafixBounds region = {STRAFIX_VEC3(-99, -99, 0), STRAFIX_VEC3(99, 99, 99)};
  StrafixWorld hosted;
  OK(world_from_callbacks, &hosted, &callbacks);
  EXPECT(rings_in(&world) == 1 && rings_in(&hosted) == 1);
  OK(world_check, &hosted, region);
  skin = false;
  FAILS(BAD_WORLD, "skin", world_check, &hosted, region);
}

static size_t record(uint8_t *file, bool cheat, StrafixPlayer *player) {
  // It grows only when told to, so each call that writes first fails.
  StrafixBuffer replay = {file, 0, 0, 0};
  StrafixRecorder recorder;
  *player = start;
#define GROWING(function, ...)                                                  \
  if (strafix_##function(__VA_ARGS__, &replay, NULL) != STRAFIX_STATUS_OK) {    \
    EXPECT(replay.needed - replay.length <= 1024);                              \
    replay.capacity = replay.needed;                                            \
    OK(function, __VA_ARGS__, &replay);                                         \
  }
  GROWING(recorder_start, &recorder, player, &rules, &world)
  for (int tick = 0; tick < 300; tick++) {
    player->position.y += cheat;
    OK(player_step, player, forward, &rules, &world, NULL);
    GROWING(recorder_add, &recorder, forward, player)
  }
  GROWING(recorder_finish, &recorder, player)
  FAILS(INVALID, "not initialised", recorder_add, &recorder, forward, player, &replay);
  return replay.length;
}

static void replays_play_back_and_cheats_desync(void) {
  uint8_t file[4096];
  StrafixPlayer last, ghost;
  StrafixVerified verified;
  StrafixRules other;
  const size_t length = record(file, false, &last);
  OK(replay_verify, file, length, &world, &rules, &verified);
  EXPECT(verified.ticks == 300 && verified.is_record);
  OK(rules_preset, &other, "surf");
  OK(replay_verify, file, length, &world, &other, &verified);
  EXPECT(!verified.is_record);
  FAILS(BAD_REPLAY, "cut short", replay_verify, file, length - 1, &world, NULL, &verified);

  StrafixPlayback playback;
  StrafixInput input;
  bool more;
  OK(playback_start, &playback, file, length, &other, &ghost);
  while (OK(playback_next, &playback, &input, &more), more) {
    OK(player_step, &ghost, input, &other, &world, NULL);
  }
  EXPECT(checksum_of(&ghost) == checksum_of(&last));

  const size_t cheated = record(file, true, &last);
  FAILS(DESYNC, "tick", replay_verify, file, cheated, &world, NULL, &verified);
}

int main(void) {
  set_up();
  null_pointers_are_named();
  invalid_values_change_nothing();
  rules_change_together_or_not_at_all();
  bad_levels_are_refused();
  a_ray_finds_the_lift_where_it_is();
  a_save_restores_a_push();
  callbacks_ring_triggers_and_are_held_to_the_contract();
  replays_play_back_and_cheats_desync();
  puts("the C interface passes");
}
