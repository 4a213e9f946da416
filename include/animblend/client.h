/* libanimblend-client: receives characters from an animblend daemon, and sends it commands.
 *
 * This header is stable. Later versions only add functions, enumerators, and members at the end of
 * structs. The library allocates every struct; do not copy them or depend on their sizes.
 *
 * Space is right-handed, +Y up, facing +Z, in metres. Quaternions are x, y, z, w. Times are
 * microseconds since the daemon started. Strings are UTF-8. One thread at a time uses a client. */
#ifndef ANIMBLEND_CLIENT_H
#define ANIMBLEND_CLIENT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AB_CLIENT_DEFAULT_PORT 9401

typedef enum {
    AB_CLIENT_PART_NONE = -1,
    AB_CLIENT_PART_HIPS,
    AB_CLIENT_PART_TRUNK,
    AB_CLIENT_PART_HEAD,
    AB_CLIENT_PART_LEFT_ARM,
    AB_CLIENT_PART_RIGHT_ARM,
    AB_CLIENT_PART_LEFT_HAND,
    AB_CLIENT_PART_RIGHT_HAND,
    AB_CLIENT_PART_LEFT_LEG,
    AB_CLIENT_PART_RIGHT_LEG,
    AB_CLIENT_PART_EYES,
    AB_CLIENT_PART_BROWS,
    AB_CLIENT_PART_MOUTH,
    AB_CLIENT_PART_FACE
} AbClientPart;

/* Every joint's transform relative to its parent, and every blendshape's weight. */
typedef struct {
    const float *translations; /* 3 per joint */
    const float *rotations;    /* 4 per joint */
    const float *scales;       /* 3 per joint */
    const float *shapes;
} AbClientPose;

/* Characters with the same avatar may share one. */
typedef struct {
    int joint_count;
    const char *const *joint_names;
    const char *const *joint_roles; /* VRM 1.0 humanoid names; NULL where a joint has none */
    const int *joint_parents;       /* an earlier joint, or -1 */
    const int *joint_parts;         /* AbClientPart */
    int shape_count;
    const char *const *shape_names;
    const int *shape_parts;
    const AbClientPose *rest;
} AbClientRig;

/* It holds until its next AB_CLIENT_CHARACTER, or until the call after its AB_CLIENT_REMOVED or
 * after AB_CLIENT_DISCONNECTED. */
typedef struct {
    uint32_t id;
    const char *name;
    const char *avatar; /* a path on the daemon's HTTP port */
    const AbClientRig *rig;
} AbClientCharacter;

typedef struct {
    double rate;  /* ticks per second */
    int web_port; /* 0 if HTTP is off */
    const char *software;
} AbClientHello;

typedef struct {
    float position[3]; /* of the root, in world space */
    float rotation[4];
    const float *greta_weights; /* GRETA's present share of each AbClientPart, 0..1 */
    const AbClientPose *pose;
} AbClientFrame;

/* A whole speech. What had sounded before the client joined is silence. */
typedef struct {
    int rate;
    int channels;
    size_t sample_count;    /* per channel */
    const int16_t *samples; /* interleaved */
} AbClientAudio;

typedef struct {
    const char *name;
    const char *state;
    const char *detail;
} AbClientEvent;

typedef struct {
    uint32_t token;      /* what ab_client_send() returned */
    const char *address; /* "/ok", "/error" or "/status" */
    int argument_count;
    const char *const *arguments;
} AbClientAnswer;

/* Each with the members of AbClientMessage that it sets. Ignore types that you do not know. */
typedef enum {
    AB_CLIENT_CONNECTED = 1, /* hello */
    AB_CLIENT_DISCONNECTED,  /* reason; every character is gone */
    AB_CLIENT_CHARACTER,     /* character, which is new or has a new rig */
    AB_CLIENT_REMOVED,       /* character */
    AB_CLIENT_FRAME,         /* character, tick, time_us, frame */
    AB_CLIENT_TICK,          /* tick, time_us; all of that tick's frames have come */
    AB_CLIENT_AUDIO,         /* character, id, time_us of the first sample, audio */
    AB_CLIENT_AUDIO_CANCEL,  /* character, id, time_us at which it falls silent */
    AB_CLIENT_EVENT,         /* character, id, time_us of the frame that shows it, event */
    AB_CLIENT_ANSWER         /* answer */
} AbClientMessageType;

/* Members that its type does not set are zero. */
typedef struct {
    AbClientMessageType type;
    const AbClientCharacter *character;
    int64_t tick;
    int64_t time_us;
    const char *id;
    const char *reason;
    const AbClientHello *hello;
    const AbClientFrame *frame;
    const AbClientAudio *audio;
    const AbClientEvent *event;
    const AbClientAnswer *answer;
} AbClientMessage;

typedef struct AbClient AbClient;

/* `address` is "HOST", "HOST:PORT", "[IPV6]:PORT" or "unix:PATH"; NULL means this machine. It never
 * fails or blocks: ab_client_poll() connects, and reconnects whenever the connection is lost. */
AbClient *ab_client_new(const char *address);
void ab_client_free(AbClient *client);

/* Returns the next message, which holds until the next poll, or NULL if none came in time.
 * A timeout of 0 never blocks, and a negative one waits for ever. Each attempt to connect that
 * fails gives AB_CLIENT_DISCONNECTED too. */
const AbClientMessage *ab_client_poll(AbClient *client, int timeout_ms);

enum {
    AB_CLIENT_QUANTISED = 1,
    AB_CLIENT_NO_FRAMES = 2,
    AB_CLIENT_NO_AUDIO = 4
};

/* Chooses what to receive, now and after reconnecting. `names` ends in NULL, or is NULL for every
 * character. `rate` is the most ticks per second, or 0 for all. */
void ab_client_subscribe(AbClient *client, const char *const *names, double rate, unsigned flags);

/* Sends a command. `types` has a letter per argument: 's' for a string, 'f' for a double, 'i' for
 * an int. Returns the token of its answer; or 0, having sent nothing, if the client is not
 * connected, a letter is unknown, or the command or those still unsent are too large. */
uint32_t ab_client_send(AbClient *client, const char *address, const char *types, ...);

/* The same for an OSC message or bundle that is already encoded. */
uint32_t ab_client_send_packet(AbClient *client, const void *packet, size_t size);

#ifdef __cplusplus
}
#endif

#endif
