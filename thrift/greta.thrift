// GRETA's external interface, as it appears on the wire: binary protocol, unframed.

namespace c_glib AbIdl
namespace java animblend.greta
namespace py animblend_greta

struct ThriftAnimParam {
  1: bool mask  // false: this frame leaves the parameter as it was
  2: i32 value
}

struct ThriftAnimParamFrame {
  1: list<ThriftAnimParam> animParamList  // by MPEG-4 parameter number; the first is a dummy
  2: i32 frameNumber                      // on GRETA's clock, 25 to the second
}

struct Message {
  1: string type  // "FAPFrames", "BAPFrames", "Audio", or a command such as "animID"
  2: string id
  3: i64 time     // GRETA's clock in milliseconds; for audio, its first frame
  4: optional list<ThriftAnimParamFrame> APFrameList
  5: optional string string_content
  6: optional binary binary_content  // a whole WAV file
  7: optional map<string, string> properties
  8: optional i64 firstFrameNumber
  9: optional i64 lastFrameNumber
}

// Served by whoever is pushed to: the daemon's three ports, and GRETA's command port.
service SimpleCom {
  bool isStarted()
  void send(1: Message message)
}

// Served by GRETA in pull mode. The argument is the id of the last message received.
service ExternalCom extends SimpleCom {
  Message update(1: string lastId)
  bool isNewMessage(1: string lastId)
}
