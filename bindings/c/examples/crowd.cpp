// Four players collide in a level that the host keeps itself, and a blast scatters them.

#include <array>
#include <cinttypes>
#include <cstdio>
#include <stdexcept>
#include <strafix.h>
#include <vector>

namespace {

StrafixError error;

void check(StrafixStatus status) {
  if (status != STRAFIX_STATUS_OK) throw std::runtime_error(error.message);
}

struct Yard {
  std::vector<StrafixBox> boxes{
      {{STRAFIX_VEC3(-4096, -4096, -16), STRAFIX_VEC3(4096, 4096, 0)}, {}},
      {{STRAFIX_VEC3(-64, -64, 0), STRAFIX_VEC3(64, 64, 16)}, {}},
      {{STRAFIX_VEC3(-512, -512, 0), STRAFIX_VEC3(-128, 512, 60)}, {STRAFIX_KIND_WATER, 0, 0, 0}},
  };

  StrafixWorld world() {
    StrafixCallbacks callbacks{};
    callbacks.user = &boxes;
    callbacks.sweep = [](void *user, const StrafixSweep *sweep, StrafixHit *hit) {
      const auto &boxes = *static_cast<std::vector<StrafixBox> *>(user);
      strafix_trace_boxes(boxes.data(), boxes.size(), sweep, hit, nullptr);
    };
    callbacks.volumes = [](void *user, const StrafixBounds *, uint64_t, StrafixVisit visit,
                           void *visitor) {
      for (const auto &box : *static_cast<std::vector<StrafixBox> *>(user)) visit(visitor, &box);
    };
    StrafixWorld world;
    check(strafix_world_from_callbacks(&world, &callbacks, &error));
    return world;
  }
};

}  // namespace

int main() try {
  Yard yard;
  const StrafixWorld world = yard.world();
  const StrafixBounds region{STRAFIX_VEC3(-256, -256, 0), STRAFIX_VEC3(256, 256, 128)};
  check(strafix_world_check(&world, region, &error));

  StrafixRules rules;
  const StrafixSetting low_gravity{"gravity", "500"};
  check(strafix_rules_preset(&rules, "quake3", &error));
  check(strafix_rules_set(&rules, &low_gravity, 1, &error));

  // They stand on a square, and run at its middle.
  const std::array<StrafixVec3, 4> places{{STRAFIX_VEC3(-200, 0, 0), STRAFIX_VEC3(0, -200, 0),
                                           STRAFIX_VEC3(200, 0, 0), STRAFIX_VEC3(0, 200, 0)}};
  std::array<StrafixPlayer, places.size()> players;
  std::array<StrafixInput, places.size()> inputs{};
  for (size_t index = 0; index < places.size(); index++) {
    const StrafixSpawn spawn{places[index], STRAFIX_DEGREES(90 * index)};
    check(strafix_player_spawn(&players[index], &spawn, &rules, &world, &error));
    inputs[index].forward = STRAFIX_AXIS_FULL;
    inputs[index].yaw = spawn.yaw;
  }

  for (int tick = 0; tick < 400; tick++) {
    check(strafix_step_all(players.data(), inputs.data(), players.size(), &rules, &world, nullptr,
                           &error));
    if (tick != 300) continue;
    for (auto &player : players) {
      check(strafix_player_knock_back(&player, STRAFIX_VEC3(0, 0, 16), STRAFIX_UNITS(200),
                                      STRAFIX_UNITS(600), &rules, &error));
    }
  }

  for (const auto &player : players) {
    uint64_t checksum;
    check(strafix_player_checksum(&player, &checksum, &error));
    std::printf("crowd %016" PRIx64 "\n", checksum);
  }
} catch (const std::exception &failure) {
  std::fprintf(stderr, "error: %s\n", failure.what());
  return 1;
}
