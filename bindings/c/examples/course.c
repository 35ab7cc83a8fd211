// Bakes a timed course, hops along it, rolls back, and verifies the replay.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strafix.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static StrafixError error;

static void check(StrafixStatus status) {
  if (status != STRAFIX_STATUS_OK) {
    fprintf(stderr, "error: %s\n", error.message);
    exit(EXIT_FAILURE);
  }
}

// The caller frees the buffer's data.
static StrafixBuffer bake_course(void) {
  const StrafixAction actions[] = {{.kind = STRAFIX_ACTION_KIND_START},
                                   {.kind = STRAFIX_ACTION_KIND_FINISH}};
  const StrafixBox boxes[] = {
      {.bounds = {STRAFIX_VEC3(-4096, -4096, -16), STRAFIX_VEC3(4096, 4096, 0)}},
      {{STRAFIX_VEC3(-64, -64, 0), STRAFIX_VEC3(64, 64, 128)},
       {.kind = STRAFIX_KIND_TRIGGER, .id = 0}},
      {{STRAFIX_VEC3(1024, -512, 0), STRAFIX_VEC3(1088, 512, 512)},
       {.kind = STRAFIX_KIND_TRIGGER, .id = 1}},
  };
  const float vertices[] = {256, -256, 0, 768, -256, 96, 768, 256, 96, 256, 256, 0};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  const StrafixMesh ramp = {vertices, COUNT(vertices) / 3, indices, COUNT(indices), {0}};
  const StrafixSpawn spawn = {STRAFIX_VEC3(0, 0, 0), STRAFIX_DEGREES(0)};
  const StrafixLevel level = {.boxes = boxes, .box_count = COUNT(boxes),
                              .meshes = &ramp, .mesh_count = 1,
                              .spawns = &spawn, .spawn_count = 1,
                              .actions = actions, .action_count = COUNT(actions)};

  StrafixBuffer baked = {0};
  StrafixStatus status = strafix_bake(&level, &baked, &error);
  if (status == STRAFIX_STATUS_SHORT) {
    baked.data = malloc(baked.needed);
    baked.capacity = baked.needed;
    status = strafix_bake(&level, &baked, &error);
  }
  check(status);
  return baked;
}

static void report(const StrafixEvents *events, const StrafixRules *rules) {
  for (uint32_t index = 0; index < events->count; index++) {
    if (events->list[index].kind == STRAFIX_EVENT_KIND_RUN_FINISHED) {
      uint64_t nanoseconds;
      check(strafix_rules_nanoseconds(rules, events->list[index].time, &nanoseconds, &error));
      printf("finished in %" PRIu64 " ns\n", nanoseconds);
    }
  }
}

int main(void) {
  StrafixBuffer baked = bake_course();
  StrafixWorld world;
  StrafixRules rules;
  StrafixPlayer player;
  check(strafix_world_from_bytes(&world, baked.data, baked.length, &error));
  check(strafix_rules_preset(&rules, "ahop", &error));
  check(strafix_player_spawn(&player, NULL, &rules, &world, &error));

  uint8_t file[4096];
  StrafixBuffer replay = {.data = file, .capacity = sizeof file};
  StrafixRecorder recorder;
  check(strafix_recorder_start(&recorder, &player, &rules, &world, &replay, &error));

  for (int tick = 0; tick < 600; tick++) {
    // A wrong guess, as netcode makes, is undone by assigning the snapshot back.
    const StrafixPlayer snapshot = player;
    const StrafixInput guess = {.side = STRAFIX_AXIS_FULL};
    check(strafix_player_step(&player, guess, &rules, &world, NULL, &error));
    player = snapshot;

    const StrafixInput input = {.forward = STRAFIX_AXIS_FULL,
                                .buttons = tick > 30 ? STRAFIX_BUTTON_JUMP : 0,
                                .yaw = (StrafixAngle)(tick * 4)};
    StrafixEvents events;
    check(strafix_player_step(&player, input, &rules, &world, &events, &error));
    check(strafix_recorder_add(&recorder, input, &player, &replay, &error));
    report(&events, &rules);
  }
  check(strafix_recorder_finish(&recorder, &player, &replay, &error));

  StrafixVerified verified;
  uint64_t checksum;
  check(strafix_replay_verify(file, replay.length, &world, NULL, &verified, &error));
  check(strafix_player_checksum(&verified.player, &checksum, &error));
  printf("course %016" PRIx64 "\n", checksum);
  free(baked.data);
  return verified.is_record ? EXIT_SUCCESS : EXIT_FAILURE;
}
