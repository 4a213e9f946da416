using System;
using System.Collections.Generic;

namespace Animblend
{
    /// <summary>Sounds on their way to the daemon. They go piece by piece, so that other commands get by.</summary>
    internal sealed class Uploads
    {
        /// <summary>The daemon's limit, of 60 MiB.</summary>
        public const int MostSamples = 30 << 20;

        const int PieceSamples = 1 << 14;

        readonly Queue<(Request request, float[] samples)> sounds = new Queue<(Request, float[])>();
        int sent;

        /// <param name="samples">Interleaved, from -1 to 1.</param>
        public void Add(Request request, float[] samples) => sounds.Enqueue((request, samples));

        /// <summary>Gives the next command, if there is one.</summary>
        public bool SendPiece(Session session)
        {
            if (sounds.Count == 0)
            {
                return false;
            }
            (Request request, float[] samples) = sounds.Peek();
            var piece = new ArraySegment<float>(samples, sent, Math.Min(samples.Length - sent, PieceSamples));
            if (piece.Count > 0 && !request.IsDone)
            {
                session.SendQuietly(session.CharacterCommand("/speak/write").Add(request.Id).AddSamples(piece));
                sent += piece.Count;
                return true;
            }
            if (!request.IsDone)
            {
                session.SendQuietly(session.CharacterCommand("/speak/close").Add(request.Id));
            }
            sounds.Dequeue();
            sent = 0;
            return true;
        }
    }
}
