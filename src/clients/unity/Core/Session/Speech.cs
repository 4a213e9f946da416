using System;

namespace Animblend
{
    /// <summary>One utterance. Samples that have not come are silent.</summary>
    internal sealed class Speech
    {
        const float SampleStep = 1f / 32768;

        public Speech(AudioPiece piece)
        {
            Id = piece.Id;
            Rate = piece.Rate;
            Channels = piece.Channels;
            Length = piece.Total;
            Start = piece.Start;
            End = Start + (double)Length / Rate;
            Samples = new float[Length * Channels];
        }

        public string Id { get; }
        public int Rate { get; }
        public int Channels { get; }

        /// <summary>In samples per channel.</summary>
        public int Length { get; }

        public double Start { get; }

        /// <summary>A cancellation brings it forward.</summary>
        public double End { get; private set; }

        /// <summary>Interleaved, from -1 to 1.</summary>
        public float[] Samples { get; }

        public int PiecesReceived { get; private set; }

        public bool Continues(AudioPiece piece) =>
            piece.Id == Id && piece.Start == Start && piece.Total == Length && piece.Channels == Channels;

        public void Add(AudioPiece piece)
        {
            for (int i = 0; i < piece.Data.Count / sizeof(short); i++)
            {
                Samples[piece.First * Channels + i] =
                    BitConverter.ToInt16(piece.Data.Array, piece.Data.Offset + i * sizeof(short)) * SampleStep;
            }
            PiecesReceived++;
        }

        public void Cancel(double time) => End = Math.Min(End, time);
    }
}
