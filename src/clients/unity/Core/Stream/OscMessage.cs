using System;
using System.Collections.Generic;
using System.Numerics;
using System.Text;

namespace Animblend
{
    /// <summary>Builds one OSC message after another without allocating.</summary>
    internal sealed class OscMessage
    {
        const int Alignment = 4;
        const string HexDigits = "0123456789ABCDEF";

        readonly ByteQueue address = new ByteQueue();
        readonly ByteQueue tags = new ByteQueue();
        readonly ByteQueue arguments = new ByteQueue();
        readonly ByteQueue scratch = new ByteQueue();

        public OscMessage Begin(string path)
        {
            address.Clear();
            arguments.Clear();
            tags.Clear();
            tags.Add((byte)',');
            return Path(path);
        }

        /// <summary>Adds to the address as it is.</summary>
        public OscMessage Path(string path)
        {
            address.AddUtf8(path);
            return this;
        }

        /// <summary>Adds a name to the address, percent-encoded.</summary>
        public OscMessage Name(string name)
        {
            scratch.Clear();
            scratch.AddUtf8(name ?? "");
            for (int i = 0; i < scratch.Count; i++)
            {
                byte code = scratch.Data[i];
                if (code < 128 && (char.IsLetterOrDigit((char)code) || code == '_' || code == '-' || code == '.'))
                {
                    address.Add(code);
                }
                else
                {
                    address.Add((byte)'%');
                    address.Add((byte)HexDigits[code / 16]);
                    address.Add((byte)HexDigits[code % 16]);
                }
            }
            return this;
        }

        public OscMessage Add(string text)
        {
            tags.Add((byte)'s');
            arguments.AddUtf8(text ?? "");
            Terminate(arguments);
            return this;
        }

        public OscMessage Add(float number)
        {
            tags.Add((byte)'f');
            arguments.AddBigEndian(BitConverter.SingleToInt32Bits(number));
            return this;
        }

        /// <summary>Adds an optional argument if it is given.</summary>
        public OscMessage Add(float? number) => number.HasValue ? Add(number.Value) : this;

        public OscMessage Add(Vector3 vector) => Add(vector.X).Add(vector.Y).Add(vector.Z);

        /// <summary>Adds samples from -1 to 1 as a blob of 16-bit little-endian ones.</summary>
        public OscMessage AddSamples(ArraySegment<float> samples)
        {
            tags.Add((byte)'b');
            arguments.AddBigEndian(samples.Count * sizeof(short));
            foreach (float sample in samples)
            {
                int value = (int)Math.Clamp(MathF.Round(sample * -short.MinValue), short.MinValue, short.MaxValue);
                arguments.Add((byte)value);
                arguments.Add((byte)(value >> 8));
            }
            Pad(arguments);
            return this;
        }

        /// <summary>The finished packet, valid until this object is next used.</summary>
        public ByteQueue Pack()
        {
            scratch.Clear();
            scratch.Add(address);
            Terminate(scratch);
            scratch.Add(tags);
            Terminate(scratch);
            scratch.Add(arguments);
            return scratch;
        }

        public static bool IsError(ArraySegment<byte> answer) =>
            answer.Count > 1 && answer.Array[answer.Offset + 1] == 'e';

        /// <summary>An answer's address and then its arguments, which are all strings.</summary>
        public static List<string> Unpack(ArraySegment<byte> answer)
        {
            var words = new List<string>();
            for (int start = 0, end = 0; end < answer.Count; end++)
            {
                if (answer[end] == 0 && end >= start)
                {
                    words.Add(Encoding.UTF8.GetString(answer.Array, answer.Offset + start, end - start));
                    start = end + Alignment - end % Alignment;
                }
            }
            if (words.Count > 1)
            {
                words.RemoveAt(1); // The type tags.
            }
            return words;
        }

        static void Terminate(ByteQueue bytes)
        {
            bytes.Add(0);
            Pad(bytes);
        }

        static void Pad(ByteQueue bytes)
        {
            while (bytes.Count % Alignment != 0)
            {
                bytes.Add(0);
            }
        }
    }
}
