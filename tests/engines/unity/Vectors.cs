using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Animblend.Tests
{
    /// <summary>Gives what the core makes of a protocol vector, in the vectors' own terms.</summary>
    sealed class Vectors : IStreamListener
    {
        readonly List<object> messages = new List<object>();
        readonly SpeechQueue speeches = new SpeechQueue();

        public static object Decode(string base64, int pieceSize)
        {
            byte[] bytes = Convert.FromBase64String(base64);
            var listener = new Vectors();
            var decoder = new StreamDecoder(listener);
            bool ended = false;
            try
            {
                for (int start = 0; start < bytes.Length; start += pieceSize)
                {
                    byte[] piece = bytes.Skip(start).Take(pieceSize).ToArray();
                    decoder.Feed(piece, piece.Length);
                }
                ended = true;
                decoder.Finish();
                return new { listener.messages, error = "", ended };
            }
            catch (StreamException error)
            {
                return new { listener.messages, error = error.Message, ended };
            }
        }

        public static string EncodeSubscribe(int flags, float rate, List<string> names)
        {
            var output = new ByteQueue();
            StreamEncoder.Subscribe(output, flags, rate, names.ToArray());
            return Convert.ToBase64String(output.Data, 0, output.Count);
        }

        public static string EncodeCommand(uint token, string address, List<string> arguments)
        {
            OscMessage command = new OscMessage().Begin(address);
            arguments.ForEach(argument => command.Add(argument));
            var output = new ByteQueue();
            StreamEncoder.Command(output, token, command.Pack());
            return Convert.ToBase64String(output.Data, 0, output.Count);
        }

        public void OnHello(double ticksPerSecond) => messages.Add(new { type = "hello", rate = ticksPerSecond });

        public void OnCharacter(uint character, string name, Rig rig) => messages.Add(new
        {
            type = "character",
            id = character,
            name,
            joints = rig.Skeleton.Rest.Select((rest, i) => new
            {
                name = rig.Skeleton.Names[i], role = rig.Skeleton.Roles[i], parent = rig.Skeleton.Parents[i],
                part = rig.JointParts[i] == Part.Other ? -1 : rig.JointParts[i],
                t = Numbers(rest.Position), r = Numbers(rest.Rotation), s = Numbers(rest.Scale),
            }),
            shapes = rig.ShapeNames.Select((shape, i) => new { name = shape, part = rig.ShapeParts[i], rest = rig.ShapeRests[i] }),
        });

        public void OnRemoved(uint character) => messages.Add(new { type = "removed", character });

        public void OnFrame(uint character, Frame frame) => messages.Add(new
        {
            type = "frame",
            character,
            time_us = Microseconds(frame.Time),
            position = Numbers(frame.Root.Position),
            rotation = Numbers(frame.Root.Rotation),
            greta = frame.GretaWeights.Take(Part.Other).ToArray(),
            t = frame.Joints.Select(joint => Numbers(joint.Position)).ToArray(),
            r = frame.Joints.Select(joint => Numbers(joint.Rotation)).ToArray(),
            s = frame.Joints.Select(joint => Numbers(joint.Scale)).ToArray(),
            shapes = frame.Shapes.ToArray(),
        });

        public void OnTick(double time) => messages.Add(new { type = "tick", time_us = Microseconds(time) });

        public void OnAudio(uint character, AudioPiece piece)
        {
            speeches.Add(piece);
            if (piece.First + piece.Data.Count / (piece.Channels * sizeof(short)) == piece.Total)
            {
                Speech speech = speeches.Begun(piece.Start);
                messages.Add(new
                {
                    type = "audio", character, id = speech.Id, time_us = Microseconds(speech.Start), rate = speech.Rate,
                    channels = speech.Channels, samples = speech.Samples.Select(sample => (int)(sample * 32768)),
                });
            }
        }

        public void OnAudioCancel(uint character, string id, double time) =>
            messages.Add(new { type = "cancel", character, id, time_us = Microseconds(time) });

        public void OnEvent(uint character, CharacterEvent happened) => messages.Add(new
        {
            type = "event", character, time_us = Microseconds(happened.Time), name = happened.Name, id = happened.Id,
            state = happened.State, detail = happened.Detail,
        });

        public void OnAnswer(uint token, ArraySegment<byte> packet)
        {
            List<string> words = OscMessage.Unpack(packet);
            messages.Add(new { type = "answer", token, address = words[0], arguments = words.Skip(1) });
        }

        static long Microseconds(double seconds) => (long)Math.Round(seconds * 1e6);

        static float[] Numbers(Vector3 v) => new[] { v.X, v.Y, v.Z };

        static float[] Numbers(Quaternion q) => new[] { q.X, q.Y, q.Z, q.W };
    }
}
