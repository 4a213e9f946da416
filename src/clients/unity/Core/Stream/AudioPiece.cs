using System;

namespace Animblend
{
    /// <summary>One AUDIO message. A sample covers all channels.</summary>
    internal sealed class AudioPiece
    {
        const int MostBytes = 64 << 20;
        const int SignedSixteenBits = 1;

        public AudioPiece(MessageReader reader)
        {
            Id = reader.ReadString();
            Start = reader.ReadTime();
            Rate = reader.ReadCount(int.MaxValue, "samples a second");
            Channels = reader.ReadUInt16();
            IsKnownFormat = reader.ReadUInt16() == SignedSixteenBits;
            if (!IsKnownFormat)
            {
                return;
            }
            if (Rate == 0 || Channels == 0)
            {
                throw new StreamException(
                    $"audio has rate {Rate} and {Channels} channels; expected at least 1 of each");
            }
            int sampleSize = Channels * sizeof(short);
            Total = reader.ReadCount(MostBytes / sampleSize, "audio samples");
            First = reader.ReadCount(Total, "samples before a piece of audio");
            Data = reader.ReadBytes();
            if (Data.Count % sampleSize != 0 || Data.Count / sampleSize > Total - First)
            {
                throw new StreamException($"a piece of audio is not whole samples within its speech's {Total}");
            }
        }

        public string Id { get; }
        public double Start { get; }
        public int Rate { get; }
        public int Channels { get; }
        public bool IsKnownFormat { get; }
        public int Total { get; }
        public int First { get; }

        /// <summary>Valid until the next message is read.</summary>
        public ArraySegment<byte> Data { get; }
    }
}
