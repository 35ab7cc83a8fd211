/* strafix: Quake and Source player movement in fixed point. MIT OR Apache-2.0.
 *
 * Generated from bindings/c/src by `cargo run --features header` in bindings/generate.
 *
 * The caller owns all memory, and the library keeps no state, so any thread may call it. A function
 * that fails returns its status, describes it in `error` unless that is null, and leaves its other
 * arguments as they were. Pointers must not be null unless a comment allows it or their count is 0,
 * and what a call writes must not overlap its other arguments.
 */

#ifndef STRAFIX_H
#define STRAFIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Units, or units per second, as a StrafixScalar. A fraction is rounded towards zero.
#define STRAFIX_UNITS(units) ((StrafixScalar)((units) * STRAFIX_UNIT))
// An initialiser for a StrafixVec3.
#define STRAFIX_VEC3(x, y, z) {STRAFIX_UNITS(x), STRAFIX_UNITS(y), STRAFIX_UNITS(z)}
// A StrafixScalar as a double, exactly.
#define STRAFIX_TO_UNITS(scalar) ((double)(scalar) / STRAFIX_UNIT)
// Degrees as a StrafixAngle, rounded towards zero.
#define STRAFIX_DEGREES(degrees) ((StrafixAngle)(int64_t)((degrees) * 65536.0 / 360))

// The most events that one tick reports.
#define STRAFIX_MAX_EVENTS 12

// One unit, or one unit per second, as a `StrafixScalar`. A unit is an inch.
#define STRAFIX_UNIT 16384

// 1 as a `StrafixRatio`.
#define STRAFIX_RATIO_ONE 1073741824

// The grip of an ordinary surface. 0 is slick.
#define STRAFIX_FULL_GRIP 32768

// The length of a saved player.
#define STRAFIX_SAVED_BYTES 128

// An axis pushed all the way.
#define STRAFIX_AXIS_FULL 127

#define STRAFIX_BUTTON_JUMP 1

#define STRAFIX_BUTTON_DUCK 2

#define STRAFIX_BUTTON_SPRINT 4

#define STRAFIX_BUTTON_WALK 8

// How a call ended.
enum StrafixStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  STRAFIX_STATUS_OK = 0,
  // A pointer that is needed is null.
  STRAFIX_STATUS_NULL,
  // An argument holds a value that it may not, or was never initialised.
  STRAFIX_STATUS_INVALID,
  // A buffer is too short.
  STRAFIX_STATUS_SHORT,
  // A preset, key or value is unknown or not allowed.
  STRAFIX_STATUS_BAD_RULES,
  // A world cannot be loaded or baked, or its callbacks break the contract.
  STRAFIX_STATUS_BAD_WORLD,
  // Bytes are not a saved player.
  STRAFIX_STATUS_BAD_SAVE,
  // A replay is unreadable, or is for another world or release.
  STRAFIX_STATUS_BAD_REPLAY,
  // A replay's inputs do not give the states that it records.
  STRAFIX_STATUS_DESYNC,
  // A bug in strafix. The arguments may have been changed.
  STRAFIX_STATUS_INTERNAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StrafixStatus StrafixStatus;
#else
typedef uint32_t StrafixStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Each names the fields of `StrafixEvent` that it fills in. The rest are zero.
enum StrafixEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Something that this header has no name for.
  STRAFIX_EVENT_KIND_OTHER = 0,
  // `amount` is the horizontal speed at take-off.
  STRAFIX_EVENT_KIND_JUMPED,
  // `amount` is the speed of the fall.
  STRAFIX_EVENT_KIND_LANDED,
  // `amount` is the height of the step, positive up.
  STRAFIX_EVENT_KIND_STEPPED,
  // `normal`, and the surface's `id`.
  STRAFIX_EVENT_KIND_TOUCHED_WALL,
  STRAFIX_EVENT_KIND_ENTERED_WATER,
  STRAFIX_EVENT_KIND_LEFT_WATER,
  // Began inside a solid, and was moved out.
  STRAFIX_EVENT_KIND_FREED,
  STRAFIX_EVENT_KIND_CRUSHED,
  // Was stopped at the edge of the coordinate range.
  STRAFIX_EVENT_KIND_REACHED_EDGE,
  // A trigger changed the velocity.
  STRAFIX_EVENT_KIND_LAUNCHED,
  // Turn the view to `yaw`.
  STRAFIX_EVENT_KIND_TELEPORTED,
  // Turn the view to `yaw`.
  STRAFIX_EVENT_KIND_RESPAWNED,
  // A custom trigger's `id`, and the share of the tick that had passed in `time.fraction`.
  STRAFIX_EVENT_KIND_ENTERED_TRIGGER,
  // A custom trigger's `id`.
  STRAFIX_EVENT_KIND_LEFT_TRIGGER,
  STRAFIX_EVENT_KIND_RUN_STARTED,
  // Its index in `id`, and the `time` since the start.
  STRAFIX_EVENT_KIND_CHECKPOINT,
  // The run's `time`.
  STRAFIX_EVENT_KIND_RUN_FINISHED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StrafixEventKind StrafixEventKind;
#else
typedef uint32_t StrafixEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a shape does to a player.
enum StrafixKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  STRAFIX_KIND_SOLID = 0,
  // Blocks, and can be climbed.
  STRAFIX_KIND_LADDER,
  // Another player, whose index is the surface's id.
  STRAFIX_KIND_PLAYER,
  STRAFIX_KIND_WATER,
  // Performs the action whose index is the surface's id.
  STRAFIX_KIND_TRIGGER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StrafixKind StrafixKind;
#else
typedef uint8_t StrafixKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Each names the fields of `StrafixAction` that it reads.
enum StrafixActionKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Reports entering and leaving as events with this `id`.
  STRAFIX_ACTION_KIND_CUSTOM = 0,
  // Leaving it starts the clock, and cuts the speed to `amount` unless that is 0.
  STRAFIX_ACTION_KIND_START,
  // `id` is its place in the order.
  STRAFIX_ACTION_KIND_CHECKPOINT,
  // Stops the clock after `id` checkpoints. Baking counts them itself.
  STRAFIX_ACTION_KIND_FINISH,
  // Scales the player's gravity by `amount`.
  STRAFIX_ACTION_KIND_GRAVITY,
  // Sets the base velocity to `vector` while it is touched.
  STRAFIX_ACTION_KIND_PUSH,
  // Adds `vector` to the velocity on entering.
  STRAFIX_ACTION_KIND_IMPULSE,
  // Sets the velocity to `vector`.
  STRAFIX_ACTION_KIND_LAUNCH,
  // Throws the player to the top of an arc that is `vector` away.
  STRAFIX_ACTION_KIND_JUMP_PAD,
  // Moves the player to `vector`, facing `yaw`, and keeps the velocity.
  STRAFIX_ACTION_KIND_TELEPORT,
  // The same, at rest.
  STRAFIX_ACTION_KIND_TELEPORT_RESET,
  // The same, with the velocity turned to `yaw`.
  STRAFIX_ACTION_KIND_TELEPORT_REDIRECT,
  // Respawns the player.
  STRAFIX_ACTION_KIND_KILL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StrafixActionKind StrafixActionKind;
#else
typedef uint8_t StrafixActionKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a run's clock is running.
enum StrafixRunPhase
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  STRAFIX_RUN_PHASE_NOT_STARTED = 0,
  STRAFIX_RUN_PHASE_RUNNING,
  STRAFIX_RUN_PHASE_FINISHED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum StrafixRunPhase StrafixRunPhase;
#else
typedef uint8_t StrafixRunPhase;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A coordinate or a speed, within 131071 units either way. See `STRAFIX_UNITS`.
typedef int32_t StrafixScalar;

// Right-handed, with z up.
typedef struct StrafixVec3 {
  StrafixScalar x;
  StrafixScalar y;
  StrafixScalar z;
} StrafixVec3;

// An axis-aligned box.
typedef struct StrafixBounds {
  struct StrafixVec3 min;
  struct StrafixVec3 max;
} StrafixBounds;

// What a shape is made of. All zero is an ordinary solid.
typedef struct StrafixSurface {
  // A `StrafixKind`.
  uint8_t kind;
  // The game's own number for it, which traces and events report.
  uint16_t id;
  // How much grip it lacks, up to `STRAFIX_FULL_GRIP` for a slick one.
  uint16_t slip;
  // The platform that it moves with, counted from 1; 0 if it is still.
  uint16_t body;
} StrafixSurface;

// A box in a level.
typedef struct StrafixBox {
  struct StrafixBounds bounds;
  struct StrafixSurface surface;
} StrafixBox;

// Triangles, which block from both sides and need not be watertight.
typedef struct StrafixMesh {
  // x, y and z of each vertex, in units with z up.
  const float *vertices;
  size_t vertex_count;
  // Three for each triangle.
  const uint32_t *indices;
  size_t index_count;
  struct StrafixSurface surface;
} StrafixMesh;

// 65536 steps to the turn. See `STRAFIX_DEGREES`.
typedef uint16_t StrafixAngle;

// A place for the feet, and a way to face.
typedef struct StrafixSpawn {
  struct StrafixVec3 position;
  StrafixAngle yaw;
} StrafixSpawn;

// What a trigger does to a player who touches it.
typedef struct StrafixAction {
  // A `StrafixActionKind`.
  uint8_t kind;
  StrafixAngle yaw;
  uint32_t id;
  StrafixScalar amount;
  struct StrafixVec3 vector;
} StrafixAction;

// A point on a platform's route.
typedef struct StrafixKeyframe {
  uint32_t time_us;
  struct StrafixVec3 offset;
} StrafixKeyframe;

// A platform or conveyor. Its route starts at time 0, ends where it began, and repeats.
typedef struct StrafixPlatform {
  const struct StrafixKeyframe *route;
  size_t route_count;
  // The velocity of its surface.
  struct StrafixVec3 conveyor;
} StrafixPlatform;

// A level to bake. Zero it, and fill in what there is.
typedef struct StrafixLevel {
  const struct StrafixBox *boxes;
  size_t box_count;
  const struct StrafixMesh *meshes;
  size_t mesh_count;
  const struct StrafixSpawn *spawns;
  size_t spawn_count;
  // A trigger's surface id is its index here.
  const struct StrafixAction *actions;
  size_t action_count;
  // A surface's body is its index here, plus 1.
  const struct StrafixPlatform *platforms;
  size_t platform_count;
} StrafixLevel;

// Room for the library to add bytes to. Start it as `{data, capacity, 0, 0}`.
//
// If they do not fit, the call fails with `STRAFIX_STATUS_SHORT`, sets `needed` and adds nothing:
// make room and call again.
typedef struct StrafixBuffer {
  // May be null if `capacity` is 0.
  uint8_t *data;
  size_t capacity;
  // How much is in use.
  size_t length;
  // The capacity that the last call needed.
  size_t needed;
} StrafixBuffer;

// Why a call failed. A call that succeeds does not touch it.
typedef struct StrafixError {
  StrafixStatus status;
  // UTF-8, ending in a zero byte.
  char message[256];
} StrafixError;

// A share, or a part of a direction. See `STRAFIX_RATIO_ONE`.
typedef int32_t StrafixRatio;

// Of length `STRAFIX_RATIO_ONE`, or zero.
typedef struct StrafixDir {
  StrafixRatio x;
  StrafixRatio y;
  StrafixRatio z;
} StrafixDir;

// Countdowns in microseconds. Each is 0 when it is not running.
typedef struct StrafixTimers {
  uint32_t duck_us;
  uint32_t tuck_us;
  uint32_t eye_us;
  uint32_t water_jump_us;
  uint32_t ladder_catch_us;
  uint32_t landing_us;
  uint32_t coyote_us;
  uint32_t jump_buffer_us;
  uint32_t double_jump_us;
} StrafixTimers;

// A moment or a span, in ticks and a fraction of one.
typedef struct StrafixTime {
  uint32_t ticks;
  StrafixRatio fraction;
} StrafixTime;

// Progress on a timed course.
typedef struct StrafixRun {
  // While running, when the player left the start zone; once finished, the run's time.
  struct StrafixTime time;
  uint16_t checkpoints;
  // A `StrafixRunPhase`.
  uint8_t phase;
} StrafixRun;

// A player's whole state. Start it with `strafix_player_spawn`. A copy is a snapshot, and
// assigning it back is a rollback. Any field may be changed between ticks. It has padding, so
// compare checksums and not memory.
typedef struct StrafixPlayer {
  // The buttons of the previous tick.
  uint8_t buttons;
  // 0 dry, 1 feet, 2 waist, 3 eyes.
  uint8_t water_level;
  bool on_ground;
  bool on_ladder;
  bool ducked;
  bool duck_moving;
  bool tuck_pending;
  bool jump_held;
  bool sprinting;
  bool walking;
  bool base_renewed;
  // Flying along the view, through everything.
  bool noclip;
  uint16_t grip;
  // The platform underfoot, or 0.
  uint16_t ground_body;
  // The centre of the hull's bottom face.
  struct StrafixVec3 position;
  // In units per second.
  struct StrafixVec3 velocity;
  // A second velocity that pushers and conveyors own.
  struct StrafixVec3 base_velocity;
  // The normal of the ladder being climbed, else zero.
  struct StrafixDir ladder_normal;
  StrafixScalar water_jump_push[2];
  // The height of the eyes above `position`.
  StrafixScalar eye_z;
  StrafixScalar gravity_scale;
  // Ticks stepped so far. Moving platforms are a function of it.
  uint32_t tick;
  struct StrafixTimers timers;
  struct StrafixRun run;
  // The triggers that only ducking has taken the hull out of.
  uint32_t ducked_out_of;
  // A push has taken the player off the ground since the last move.
  bool pushed_off;
} StrafixPlayer;

// Validated rules. Start them with `strafix_rules_preset`. They may be copied.
typedef struct StrafixRules {
  uint64_t tag;
  uint64_t opaque[95];
} StrafixRules;

// A level. It may be copied, and needs no freeing.
typedef struct StrafixWorld {
  uint64_t tag;
  uint64_t opaque[23];
} StrafixWorld;

// One tick's input. All zero is idle.
typedef struct StrafixInput {
  // Positive forward, up to `STRAFIX_AXIS_FULL`.
  int8_t forward;
  // Positive right.
  int8_t side;
  // Positive up, when swimming or flying.
  int8_t up;
  // `STRAFIX_BUTTON_` bits.
  uint8_t buttons;
  // Positive looks down.
  StrafixAngle pitch;
  // Anticlockwise from +x, seen from above.
  StrafixAngle yaw;
} StrafixInput;

// Something for a game to react to.
typedef struct StrafixEvent {
  StrafixEventKind kind;
  uint32_t id;
  StrafixScalar amount;
  struct StrafixDir normal;
  struct StrafixTime time;
  StrafixAngle yaw;
} StrafixEvent;

// A tick's events, in the order they happened.
typedef struct StrafixEvents {
  uint32_t count;
  // More happened than the list holds. The simulation is never affected.
  bool overflowed;
  struct StrafixEvent list[STRAFIX_MAX_EVENTS];
} StrafixEvents;

// Writes a replay as it is played. Between calls, the caller may take the bytes out of the buffer
// and set its length to 0; 1024 bytes are then always enough.
typedef struct StrafixRecorder {
  uint64_t tag;
  uint64_t opaque[47];
} StrafixRecorder;

// A run whose inputs gave every checksum that its replay holds.
typedef struct StrafixVerified {
  uint64_t ticks;
  // After the last tick. Its `run` has the time.
  struct StrafixPlayer player;
  // It starts at rest on a baked world's spawn, under the required rules. Only then should its
  // time stand on a leaderboard, because a replay brings its own rules and start.
  bool is_record;
} StrafixVerified;

// Reads a replay's inputs.
typedef struct StrafixPlayback {
  uint64_t tag;
  uint64_t opaque[159];
} StrafixPlayback;

// A rule's key and its value as text, such as `{"jump.auto_hop", "true"}`.
typedef struct StrafixSetting {
  const char *key;
  const char *value;
} StrafixSetting;

// A box to move through the solids. For a ray, `from` is a point and the rest may be zero.
typedef struct StrafixSweep {
  struct StrafixBounds from;
  // The move, of at most 65000 units along any axis.
  struct StrafixVec3 delta;
  // The gap to leave at a hit, of at most a unit.
  StrafixScalar skin;
  // An approach that ends within this gap hits. It is at most `skin`.
  StrafixScalar reach;
  // A platform to pass through, or 0.
  uint16_t ignore;
  // Where platforms are: a player's tick times the tick's length in whole microseconds.
  uint64_t time_us;
} StrafixSweep;

// How a sweep ended.
typedef struct StrafixHit {
  // The share of the move that is free: `STRAFIX_RATIO_ONE` if all of it is.
  StrafixRatio fraction;
  // Points out of the plane that was hit. It is zero when clear or trapped.
  struct StrafixDir normal;
  struct StrafixSurface surface;
  // The box began touching or inside a solid.
  bool started_inside;
  // It would also end inside that solid, so the fraction is 0.
  bool trapped;
} StrafixHit;

// Takes one box from a `volumes` callback.
typedef void (*StrafixVisit)(void *visitor, const struct StrafixBox *volume);

// How a platform moved during a tick.
typedef struct StrafixMotion {
  struct StrafixVec3 displacement;
  // The velocity of its surface.
  struct StrafixVec3 conveyor;
} StrafixMotion;

// A level that the host answers for. Only `sweep` is needed. Movement gives the same bits
// everywhere only if the answers do. A callback must not throw or `longjmp`, nor use the players
// being stepped.
typedef struct StrafixCallbacks {
  // Passed to each callback.
  void *user;
  // Stands for this level in replays.
  uint64_t hash;
  // Moves a box through the solids. `hit` starts as clear. A normal of the wrong length is
  // rescaled, and a fraction is clamped.
  void (*sweep)(void *user, const struct StrafixSweep *sweep, struct StrafixHit *hit);
  // Calls `visit(visitor, box)` for each water, ladder, trigger and moving box that may touch
  // `region`.
  void (*volumes)(void *user,
                  const struct StrafixBounds *region,
                  uint64_t time_us,
                  StrafixVisit visit,
                  void *visitor);
  // Fills in what the trigger with this surface id does, and returns whether there is one.
  bool (*action)(void *user, uint16_t trigger, struct StrafixAction *action);
  // Fills in how a platform moves between two times. `motion` starts as zero.
  void (*motion)(void *user,
                 uint16_t body,
                 uint64_t from_us,
                 uint64_t to_us,
                 struct StrafixMotion *motion);
  // Fills in where a killed player reappears, and returns whether there is such a place.
  bool (*respawn)(void *user, struct StrafixSpawn *spawn);
} StrafixCallbacks;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the simulation. Peers must agree on it.
uint16_t strafix_physics_version(void);

// Adds the bytes for `strafix_world_from_bytes` to `baked`. This is the one function that
// allocates, and it frees all before it returns. It is not in the bare-metal library.
StrafixStatus strafix_bake(const struct StrafixLevel *level,
                           struct StrafixBuffer *baked,
                           struct StrafixError *error);

// Fills in a player at rest, out of any solid, and on the ground if it is in reach. A null `spawn`
// is the world's first.
StrafixStatus strafix_player_spawn(struct StrafixPlayer *player,
                                   const struct StrafixSpawn *spawn,
                                   const struct StrafixRules *rules,
                                   const struct StrafixWorld *world,
                                   struct StrafixError *error);

// Advances one tick. `events` may be null.
StrafixStatus strafix_player_step(struct StrafixPlayer *player,
                                  struct StrafixInput input,
                                  const struct StrafixRules *rules,
                                  const struct StrafixWorld *world,
                                  struct StrafixEvents *events,
                                  struct StrafixError *error);

// Advances players who collide with each other, in order: up to 1024, or 32 on bare metal. Each
// array has `count` entries, and `events` may be null.
StrafixStatus strafix_step_all(struct StrafixPlayer *players,
                               const struct StrafixInput *inputs,
                               size_t count,
                               const struct StrafixRules *rules,
                               const struct StrafixWorld *world,
                               struct StrafixEvents *events,
                               struct StrafixError *error);

// Adds to the velocity. An upward push takes the player off the ground or a ladder.
StrafixStatus strafix_player_push(struct StrafixPlayer *player,
                                  struct StrafixVec3 velocity,
                                  struct StrafixError *error);

// Pushes the player away from a blast: at `speed` where it touches the hull, falling evenly to
// nothing at `radius`. Walls do not shield.
StrafixStatus strafix_player_knock_back(struct StrafixPlayer *player,
                                        struct StrafixVec3 blast,
                                        StrafixScalar radius,
                                        StrafixScalar speed,
                                        const struct StrafixRules *rules,
                                        struct StrafixError *error);

// Adds `STRAFIX_SAVED_BYTES` to `saved`: the whole state, the same on every machine.
StrafixStatus strafix_player_save(const struct StrafixPlayer *player,
                                  struct StrafixBuffer *saved,
                                  struct StrafixError *error);

// Fills in a player from what `strafix_player_save` wrote.
StrafixStatus strafix_player_restore(struct StrafixPlayer *player,
                                     const uint8_t *bytes,
                                     size_t length,
                                     struct StrafixError *error);

// A digest of the whole state, for finding desyncs.
StrafixStatus strafix_player_checksum(const struct StrafixPlayer *player,
                                      uint64_t *checksum,
                                      struct StrafixError *error);

// Starts a replay from this player, and adds its first bytes to `replay`.
StrafixStatus strafix_recorder_start(struct StrafixRecorder *recorder,
                                     const struct StrafixPlayer *player,
                                     const struct StrafixRules *rules,
                                     const struct StrafixWorld *world,
                                     struct StrafixBuffer *replay,
                                     struct StrafixError *error);

// Adds a tick: its input, and the player after it. Pushes and other changes are not recorded.
StrafixStatus strafix_recorder_add(struct StrafixRecorder *recorder,
                                   struct StrafixInput input,
                                   const struct StrafixPlayer *player,
                                   struct StrafixBuffer *replay,
                                   struct StrafixError *error);

// Adds the end of the replay, given the player after its last tick. The recorder is then spent.
StrafixStatus strafix_recorder_finish(struct StrafixRecorder *recorder,
                                      const struct StrafixPlayer *player,
                                      struct StrafixBuffer *replay,
                                      struct StrafixError *error);

// Simulates a replay again, and checks it. A null `required` accepts any unchanged preset as a
// record.
StrafixStatus strafix_replay_verify(const uint8_t *bytes,
                                    size_t length,
                                    const struct StrafixWorld *world,
                                    const struct StrafixRules *required,
                                    struct StrafixVerified *verified,
                                    struct StrafixError *error);

// Fills in a replay's rules and its starting player. It borrows the bytes while `playback` is
// used, and does not verify them.
StrafixStatus strafix_playback_start(struct StrafixPlayback *playback,
                                     const uint8_t *bytes,
                                     size_t length,
                                     struct StrafixRules *rules,
                                     struct StrafixPlayer *player,
                                     struct StrafixError *error);

// Sets `more` to whether the replay has another tick and, if so, fills in its input.
StrafixStatus strafix_playback_next(struct StrafixPlayback *playback,
                                    struct StrafixInput *input,
                                    bool *more,
                                    struct StrafixError *error);

// Fills in the rules of a preset, such as "modern", "hl2" or "quake3".
StrafixStatus strafix_rules_preset(struct StrafixRules *rules,
                                   const char *name,
                                   struct StrafixError *error);

// Makes all of these changes, or none. They are validated together.
StrafixStatus strafix_rules_set(struct StrafixRules *rules,
                                const struct StrafixSetting *settings,
                                size_t count,
                                struct StrafixError *error);

// Adds one rule's value to `value`, as text with a zero byte at its end.
StrafixStatus strafix_rules_get(const struct StrafixRules *rules,
                                const char *key,
                                struct StrafixBuffer *value,
                                struct StrafixError *error);

// A time in nanoseconds. For `{1, 0}` that is the length of a tick.
StrafixStatus strafix_rules_nanoseconds(const struct StrafixRules *rules,
                                        struct StrafixTime time,
                                        uint64_t *nanoseconds,
                                        struct StrafixError *error);

// Sweeps through some boxes by the contract, as a `sweep` callback might. The first wins a tie.
StrafixStatus strafix_trace_boxes(const struct StrafixBox *boxes,
                                  size_t count,
                                  const struct StrafixSweep *sweep,
                                  struct StrafixHit *hit,
                                  struct StrafixError *error);

// Checks a baked world, and borrows it: the bytes must stay unchanged while `world` is used. They
// need no alignment, and may be in flash.
StrafixStatus strafix_world_from_bytes(struct StrafixWorld *world,
                                       const uint8_t *bytes,
                                       size_t length,
                                       struct StrafixError *error);

// Fills in a world that asks the host. It copies `callbacks`.
StrafixStatus strafix_world_from_callbacks(struct StrafixWorld *world,
                                           const struct StrafixCallbacks *callbacks,
                                           struct StrafixError *error);

// Tests a world's answers against the contract, with 8,000 sweeps that start in `region`.
StrafixStatus strafix_world_check(const struct StrafixWorld *world,
                                  struct StrafixBounds region,
                                  struct StrafixError *error);

// A digest of all in the world that can affect a run.
StrafixStatus strafix_world_hash(const struct StrafixWorld *world,
                                 uint64_t *hash,
                                 struct StrafixError *error);

// One of a baked world's spawns. It fails with `STRAFIX_STATUS_INVALID` past the last.
StrafixStatus strafix_world_spawn(const struct StrafixWorld *world,
                                  size_t index,
                                  struct StrafixSpawn *spawn,
                                  struct StrafixError *error);

// How far a baked world's platform is moved at a time, for drawing it.
StrafixStatus strafix_world_body_offset(const struct StrafixWorld *world,
                                        uint16_t body,
                                        uint64_t time_us,
                                        struct StrafixVec3 *offset,
                                        struct StrafixError *error);

// Sweeps a box or a ray through a world.
StrafixStatus strafix_trace(const struct StrafixWorld *world,
                            const struct StrafixSweep *sweep,
                            struct StrafixHit *hit,
                            struct StrafixError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STRAFIX_H */
