using System.Collections.Generic;
using System.Linq;

namespace Animblend
{
    /// <summary>A character's speech that is sounding or yet to sound.</summary>
    internal sealed class SpeechQueue
    {
        const int MostSamples = 64 << 20;

        readonly List<Speech> speeches = new List<Speech>();

        public void Add(AudioPiece piece)
        {
            Speech speech = speeches.Find(known => known.Continues(piece));
            if (speech == null)
            {
                if (speeches.Sum(known => known.Samples.Length) + piece.Total * piece.Channels > MostSamples)
                {
                    throw new StreamException("more than 128 MiB of speech is waiting");
                }
                speech = new Speech(piece);
                speeches.Add(speech);
            }
            speech.Add(piece);
        }

        public void Cancel(string id, double time)
        {
            foreach (Speech speech in speeches.Where(speech => speech.Id == id))
            {
                speech.Cancel(time);
            }
        }

        public void Clear() => speeches.Clear();

        public void DropEnded(double time)
        {
            for (int i = speeches.Count - 1; i >= 0; i--)
            {
                if (speeches[i].End <= time || speeches[i].End <= speeches[i].Start)
                {
                    speeches.RemoveAt(i);
                }
            }
        }

        /// <summary>The last to have begun by `time`, or null.</summary>
        public Speech Begun(double time)
        {
            Speech latest = null;
            foreach (Speech speech in speeches)
            {
                if (speech.Start <= time && (latest == null || speech.Start >= latest.Start))
                {
                    latest = speech;
                }
            }
            return latest;
        }
    }
}
