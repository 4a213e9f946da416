/* Whole Thrift messages on a guarded protocol, for the server and the client. */
#pragma once

#include "animblend/link/thrift.h"
#include "link/thrift_guard.h"

/* A call or a reply. */
typedef struct {
    char *method;
    ThriftMessageType type;
    gint32 sequence;
    AbGretaMessage *message; /* as for ab_thrift_decode() */
    char *exception;         /* the text of a T_EXCEPTION */
} AbThriftEnvelope;

void ab_thrift_envelope_clear(AbThriftEnvelope *envelope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AbThriftEnvelope, ab_thrift_envelope_clear)

/* Fills `envelope`, which starts zeroed. Frames are streamed into one flat array: the generated
 * reader would make an object of every parameter, and take fifty times as long. */
gboolean ab_thrift_read(ThriftProtocol *protocol, AbGretaStream stream, AbThriftDecoding decoding,
                        AbThriftEnvelope *envelope, GError **error);

/* Answers a call of SimpleCom's, or any other with an exception. */
gboolean ab_thrift_answer(ThriftProtocol *protocol, const AbThriftEnvelope *call, GError **error);
