using System;

namespace Animblend
{
    /// <summary>
    /// One utterance, or the parts of a stream that follow without a gap. Samples that have not come are silent.
    /// </summary>
    internal sealed class Speech
    {
        const float SampleStep = 1f / 32768;

        /// <summary>A stream is given room for this long at once, since a clip cannot grow while it plays.</summary>
        const int LeastStreamSeconds = 30;
        const int MostJoinedSamples = 32 << 20;

        double partStart;
        int partOffset;
        bool isCancelled;

        public Speech(AudioPiece piece)
        {
            Id = piece.Id;
            Rate = piece.Rate;
            Channels = piece.Channels;
            Length = piece.Total;
            Start = partStart = piece.Start;
            End = Start + (double)Length / Rate;
            Samples = new float[Length * Channels];
        }

        public string Id { get; }
        public int Rate { get; }
        public int Channels { get; }

        /// <summary>In samples per channel.</summary>
        public int Length { get; private set; }

        /// <summary>What Samples has room for, per channel.</summary>
        public int Capacity => Samples.Length / Channels;

        public double Start { get; }

        /// <summary>A cancellation brings it forward.</summary>
        public double End { get; private set; }

        /// <summary>Interleaved, from -1 to 1.</summary>
        public float[] Samples { get; private set; }

        /// <summary>Per channel: up to the last sample that has come.</summary>
        public int Received { get; private set; }

        public bool Continues(AudioPiece piece) =>
            piece.Id == Id && piece.Rate == Rate && piece.Channels == Channels &&
            (piece.Start == partStart ? partOffset + piece.Total == Length : Adjoins(piece));

        public void Add(AudioPiece piece)
        {
            if (piece.Start != partStart)
            {
                Extend(piece);
            }
            int first = partOffset + piece.First;
            int count = piece.Data.Count / sizeof(short);
            for (int i = 0; i < count; i++)
            {
                Samples[first * Channels + i] =
                    BitConverter.ToInt16(piece.Data.Array, piece.Data.Offset + i * sizeof(short)) * SampleStep;
            }
            Received = Math.Max(Received, first + count / Channels);
        }

        public void Cancel(double time)
        {
            End = Math.Min(End, time);
            isCancelled = true;
        }

        bool Adjoins(AudioPiece piece) =>
            !isCancelled && Math.Abs(piece.Start - End) * Rate < 0.5 &&
            ((long)Length + piece.Total) * Channels <= MostJoinedSamples;

        void Extend(AudioPiece piece)
        {
            partStart = piece.Start;
            partOffset = Length;
            Length += piece.Total;
            End = Start + (double)Length / Rate;
            if (Length > Capacity)
            {
                long wanted = Math.Max(2L * Length, (long)LeastStreamSeconds * Rate) * Channels;
                var larger = new float[Math.Min(wanted, MostJoinedSamples / Channels * Channels)];
                Samples.CopyTo(larger, 0);
                Samples = larger;
            }
        }
    }
}
