using System;
using System.Linq;
using System.Text;

namespace Animblend
{
    /// <summary>The messages that a client sends.</summary>
    internal static class StreamEncoder
    {
        public const int MostPacketBytes = 1 << 20;

        public static void Subscribe(ByteQueue output, int flags, float mostTicksPerSecond, params string[] characters)
        {
            int namesSize = characters.Sum(name => sizeof(int) + Encoding.UTF8.GetByteCount(name));
            AddHeader(output, MessageType.Subscribe, 3 * sizeof(int) + namesSize);
            output.AddLittleEndian(flags);
            output.AddLittleEndian(BitConverter.SingleToInt32Bits(mostTicksPerSecond));
            output.AddLittleEndian(characters.Length);
            foreach (string name in characters)
            {
                output.AddLittleEndian(Encoding.UTF8.GetByteCount(name));
                output.AddUtf8(name);
            }
        }

        public static void Command(ByteQueue output, uint token, ByteQueue packet)
        {
            AddHeader(output, MessageType.Command, 2 * sizeof(int) + packet.Count);
            output.AddLittleEndian((int)token);
            output.AddLittleEndian(packet.Count);
            output.Add(packet);
        }

        static void AddHeader(ByteQueue output, MessageType type, int bodySize)
        {
            output.AddLittleEndian(2 * sizeof(int) + bodySize);
            output.AddLittleEndian((int)type); // With the reserved half, which is 0.
        }
    }
}
