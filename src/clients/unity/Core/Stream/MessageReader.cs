using System;
using System.Numerics;
using System.Text;

namespace Animblend
{
    /// <summary>Reads the fields of one message, and never past its end.</summary>
    internal sealed class MessageReader
    {
        const double MicrosecondsPerSecond = 1e6;

        byte[] data;
        int position;
        int end;

        public void Open(byte[] buffer, int start, int length)
        {
            data = buffer;
            position = start;
            end = start + length;
        }

        // BitConverter will do: every platform that Unity builds for is little-endian.
        public byte ReadByte() => data[Take(1)];
        public short ReadInt16() => BitConverter.ToInt16(data, Take(2));
        public ushort ReadUInt16() => BitConverter.ToUInt16(data, Take(2));
        public int ReadInt32() => BitConverter.ToInt32(data, Take(4));
        public uint ReadUInt32() => BitConverter.ToUInt32(data, Take(4));
        public long ReadInt64() => BitConverter.ToInt64(data, Take(8));
        public double ReadDouble() => BitConverter.ToDouble(data, Take(8));

        /// <summary>A time on the daemon's clock, in seconds.</summary>
        public double ReadTime() => ReadInt64() / MicrosecondsPerSecond;

        public float ReadFloat()
        {
            float value = BitConverter.ToSingle(data, Take(4));
            if (!float.IsFinite(value))
            {
                throw new StreamException("a message holds a number that is not finite");
            }
            return value;
        }

        public Vector3 ReadVector() => new Vector3(ReadFloat(), ReadFloat(), ReadFloat());
        public Quaternion ReadRotation() => Unit(new Quaternion(ReadVector(), ReadFloat()));
        public Trs ReadTrs() => new Trs(ReadVector(), ReadRotation(), ReadVector());

        public int ReadCount(int most, string what)
        {
            uint count = ReadUInt32();
            if (count > most)
            {
                throw new StreamException($"a message counts {count} {what}; the limit is {most}");
            }
            return (int)count;
        }

        /// <summary>Valid until the next message is read.</summary>
        public ArraySegment<byte> ReadBytes()
        {
            uint length = ReadUInt32();
            return new ArraySegment<byte>(data, Take(length), (int)length);
        }

        public string ReadString()
        {
            ArraySegment<byte> bytes = ReadBytes();
            return Encoding.UTF8.GetString(data, bytes.Offset, bytes.Count);
        }

        public static Quaternion Unit(Quaternion rotation) =>
            rotation.LengthSquared() > 0 ? Quaternion.Normalize(rotation) : Quaternion.Identity;

        int Take(uint length)
        {
            if (length > end - position)
            {
                throw new StreamException("a message is too short for its fields");
            }
            position += (int)length;
            return position - (int)length;
        }
    }
}
