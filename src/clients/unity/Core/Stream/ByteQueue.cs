using System;
using System.Text;

namespace Animblend
{
    /// <summary>Bytes written at the end and taken from the front, in one reused array.</summary>
    internal sealed class ByteQueue
    {
        byte[] data = new byte[1024];

        public byte[] Data => data;
        public int Count { get; private set; }

        public void Add(byte value)
        {
            Reserve(1);
            data[Count++] = value;
        }

        public void Add(ByteQueue other)
        {
            Reserve(other.Count);
            Buffer.BlockCopy(other.data, 0, data, Count, other.Count);
            Count += other.Count;
        }

        public void AddUtf8(string text)
        {
            Reserve(Encoding.UTF8.GetByteCount(text));
            Count += Encoding.UTF8.GetBytes(text, 0, text.Length, data, Count);
        }

        public void AddLittleEndian(int value)
        {
            for (int shift = 0; shift < 32; shift += 8)
            {
                Add((byte)(value >> shift));
            }
        }

        public void AddBigEndian(int value)
        {
            for (int shift = 24; shift >= 0; shift -= 8)
            {
                Add((byte)(value >> shift));
            }
        }

        public void Remove(int count)
        {
            Count -= count;
            Buffer.BlockCopy(data, count, data, 0, Count);
        }

        public void Clear() => Count = 0;

        void Reserve(int more)
        {
            if (Count + more > data.Length)
            {
                Array.Resize(ref data, Math.Max(Count + more, 2 * data.Length));
            }
        }
    }
}
